// Asking whether there is an item takes that item.
using System;
using System.Collections.Generic;
using System.Linq;

class Program
{
    // ANCHOR: program
    static IEnumerable<string> Jobs(Queue<string> queue)
    {
        while (queue.TryDequeue(out string? job))
            yield return job;
    }

    static void Main()
    {
        var jobs = Jobs(new Queue<string>(["wash", "rinse", "dry"]));
        if (jobs.Any())
        {
            Console.WriteLine("to do:");
            foreach (string job in jobs)
                Console.WriteLine($"  {job}");
        }
    }
    // ANCHOR_END: program
}
