// C# does not let an inner local take the name of an outer one.
using System.Collections.Generic;

static class Program
{
    // ANCHOR: shadow
    static IEnumerable<int> Prices(bool onSale)
    {
        int price = 100;
        if (onSale)
        {
            int price = 50;
            yield return price;
        }
        yield return price;
    }
    // ANCHOR_END: shadow

    static void Main() => Prices(true);
}
