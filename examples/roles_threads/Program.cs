// Two threads share one enumerator, and one of them is told that it has ended.
using System;
using System.Collections.Generic;
using System.Threading;

class Program
{
    // ANCHOR: program
    static IEnumerable<int> Numbers(Barrier meeting)
    {
        meeting.SignalAndWait(); // Tell Main that the body is running.
        meeting.SignalAndWait(); // Stay here until Main has had its turn.
        yield return 1;
        yield return 2;
    }

    static void Main()
    {
        using var meeting = new Barrier(2);
        using var shared = Numbers(meeting).GetEnumerator();
        var worker = new Thread(() => Console.WriteLine($"worker: {shared.MoveNext()}"));

        worker.Start();
        meeting.SignalAndWait();
        Console.WriteLine($"main, during the worker's pull: {shared.MoveNext()}");
        meeting.SignalAndWait();
        worker.Join();
        Console.WriteLine($"main, afterwards: {shared.MoveNext()}");
    }
    // ANCHOR_END: program
}
