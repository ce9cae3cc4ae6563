// A sort has to see its whole source before it can give its first item.
using System;
using System.Collections.Generic;
using System.Linq;

var query = Source().OrderBy(number => number);
Console.WriteLine("query built");
foreach (int number in query)
    Console.WriteLine($"caller gets {number}");

static IEnumerable<int> Source()
{
    foreach (int number in new[] { 30, 10, 40, 20 })
    {
        Console.WriteLine($"  source gives {number}");
        yield return number;
    }
}
