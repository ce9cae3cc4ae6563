// An enumerable hands out itself as its first enumerator.
using System;
using System.Collections.Generic;

class Program
{
    // ANCHOR: program
    static IEnumerable<int> Countdown(int from)
    {
        while (from > 0)
        {
            yield return from;
            from--;
        }
    }

    static void Main()
    {
        IEnumerable<int> countdown = Countdown(3);
        IEnumerator<int> first = countdown.GetEnumerator();
        IEnumerator<int> second = countdown.GetEnumerator();

        Console.WriteLine($"first is countdown:  {ReferenceEquals(first, countdown)}");
        Console.WriteLine($"second is countdown: {ReferenceEquals(second, countdown)}");
    }
    // ANCHOR_END: program
}
