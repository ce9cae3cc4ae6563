// How many items each of five LINQ operators takes from its source.
using System;
using System.Collections.Generic;
using System.Linq;

int taken = 0;

Console.WriteLine("operator      built first all  items");
// ANCHOR: queries
IEnumerable<int> Source() => Counted([3, 1, 4, 1, 5, 9, 2, 6]);

Report("Where", Source().Where(n => n % 2 == 0));
Report("indexed Where", Source().Where((_, i) => i % 2 == 1));
Report("Select", Source().Select(n => n + 1));
Report("TakeWhile", Source().TakeWhile(n => n < 5));
Report("OrderBy", Source().OrderBy(n => n));
// ANCHOR_END: queries

IEnumerable<int> Counted(int[] numbers)
{
    foreach (int number in numbers)
    {
        taken++;
        yield return number;
    }
}

void Report(string name, IEnumerable<int> query)
{
    using IEnumerator<int> cursor = query.GetEnumerator();
    int whenBuilt = taken;
    var items = new List<int>();
    if (cursor.MoveNext()) items.Add(cursor.Current);
    int forFirst = taken;
    while (cursor.MoveNext()) items.Add(cursor.Current);
    Console.WriteLine($"{name,-13} {whenBuilt,5} {forFirst,5} {taken,3}  [{string.Join(", ", items)}]");
    taken = 0;
}
