// foreach wants something that can make a cursor, and refuses the cursor itself.
using System;
using System.Collections.Generic;

// ANCHOR: loop
List<string> colours = ["red", "green", "blue"];
IEnumerator<string> cursor = colours.GetEnumerator();
foreach (string colour in cursor)
{
    Console.WriteLine(colour);
}
// ANCHOR_END: loop
