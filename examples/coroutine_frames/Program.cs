// The smallest scheduler: pull every coroutine once a frame.
using System;
using System.Collections;
using System.Collections.Generic;

// ANCHOR: frames
static IEnumerator Slide(string name, int steps)
{
    for (int step = 1; step <= steps; step++)
    {
        Console.WriteLine($"  {name} at {step}/{steps}");
        yield return null;
    }
}

List<IEnumerator> running = [Slide("door", 2), Slide("lift", 3)];
for (int frame = 1; frame <= 3; frame++)
{
    Console.WriteLine($"frame {frame}");
    running.RemoveAll(coroutine => !coroutine.MoveNext());
}
// ANCHOR_END: frames
