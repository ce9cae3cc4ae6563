// A field cannot hold a reference to the caller's variable.
using System.Collections.Generic;

class Program
{
    // ANCHOR: by_ref
    static IEnumerable<int> Countdown(ref int from)
    {
        while (from > 0)
            yield return from--;
    }
    // ANCHOR_END: by_ref

    static void Main() { }
}
