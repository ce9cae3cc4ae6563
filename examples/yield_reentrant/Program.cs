// A body that pulls from its own machine finds it in state -1, and is told that it has finished.
using System;
using System.Collections.Generic;

// ANCHOR: all
IEnumerator<string>? machine = null;
machine = Breakfast();
while (machine.MoveNext())
{
    Console.WriteLine($"have {machine.Current}");
}

IEnumerator<string> Breakfast()
{
    Console.WriteLine($"  anything left? {machine!.MoveNext()}");
    yield return "tea";
}
// ANCHOR_END: all
