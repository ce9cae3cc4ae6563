// A cursor that starts on the first item, and so loses it.
using System;

// ANCHOR: caller
var cursor = new Cursor(["low E", "A", "D", "G", "B", "high E"]);
while (cursor.MoveNext())
{
    Console.WriteLine($"tune {cursor.Current}");
}
// ANCHOR_END: caller

// ANCHOR: cursor
class Cursor(string[] items)
{
    int position = 0;

    public string Current => items[position];

    public bool MoveNext()
    {
        position++;
        return position < items.Length;
    }
}
// ANCHOR_END: cursor
