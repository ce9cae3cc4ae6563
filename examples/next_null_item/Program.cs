// With a single Next method, a null item cannot be told from the end.
using System;

// ANCHOR: chord
var chord = new Cursor(["3", null, "3", "4", "3", null]);
string? fret;
while ((fret = chord.Next()) != null)
{
    Console.WriteLine($"fret {fret}");
}
Console.WriteLine("end of chord");

class Cursor(string?[] items)
{
    int position = 0;

    public string? Next()
    {
        if (position == items.Length) return null;
        return items[position++];
    }
}
// ANCHOR_END: chord
