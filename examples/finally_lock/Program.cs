// A lock around a yield stays held while the caller runs, and belongs to one thread.
using System;
using System.Collections.Generic;
using System.Threading;

class Program
{
    static readonly object gate = new();

    // ANCHOR: program
    static IEnumerator<int> Locked()
    {
        lock (gate)
            yield return 1;
    }

    static void Main()
    {
        var machine = Locked();
        machine.MoveNext();
        Console.WriteLine($"the caller holds the lock: {Monitor.IsEntered(gate)}");
        OnAnotherThread(() => machine.MoveNext());
    }
    // ANCHOR_END: program

    static void OnAnotherThread(Action action)
    {
        var thread = new Thread(() =>
        {
            try
            {
                action();
            }
            catch (Exception error)
            {
                Console.WriteLine($"on another thread: {error.GetType().Name}");
            }
        });
        thread.Start();
        thread.Join();
    }
}
