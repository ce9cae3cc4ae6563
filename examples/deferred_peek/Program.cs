// An emptiness check that keeps the item it had to pull.
using System;
using System.Collections.Generic;

class Program
{
    static IEnumerable<string> Jobs(Queue<string> queue)
    {
        while (queue.TryDequeue(out string? job))
            yield return job;
    }

    static void Main()
    {
        // ANCHOR: caller
        var queue = new Queue<string>(["wash", "rinse", "dry"]);
        using var jobs = Jobs(queue).GetEnumerator();
        if (jobs.MoveNext())
        {
            Console.WriteLine("to do:");
            do
                Console.WriteLine($"  {jobs.Current}");
            while (jobs.MoveNext());
        }
        // ANCHOR_END: caller
    }
}
