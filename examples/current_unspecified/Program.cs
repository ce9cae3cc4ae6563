// Two enumerators from the standard library disagree about Current before the first pull.
using System;
using System.Collections.Generic;

// ANCHOR: early
int[] array = [82, 110, 147];
List<int> list = [82, 110, 147];
ReadTooEarly("array", array);
ReadTooEarly("list", list);

static void ReadTooEarly(string name, IEnumerable<int> pitches)
{
    IEnumerator<int> cursor = pitches.GetEnumerator();
    try
    {
        Console.WriteLine($"{name}: {cursor.Current}");
    }
    catch (Exception error)
    {
        Console.WriteLine($"{name}: {error.GetType().Name}");
    }
}
// ANCHOR_END: early
