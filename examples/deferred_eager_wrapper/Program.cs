// An ordinary method checks the arguments, then returns a generator's machine.
using System;
using System.Collections.Generic;

class Program
{
    // ANCHOR: wrapper
    static IEnumerable<int> PageStarts(int rows, int size)
    {
        if (size <= 0)
            throw new ArgumentException("size must be positive");
        return Starts(rows, size);

        static IEnumerable<int> Starts(int rows, int size)
        {
            for (int start = 0; start < rows; start += size)
                yield return start;
        }
    }
    // ANCHOR_END: wrapper

    static IEnumerable<int> Plan(int size)
    {
        try
        {
            return PageStarts(25, size);
        }
        catch (ArgumentException)
        {
            Console.WriteLine("bad size, using 10");
            return PageStarts(25, 10);
        }
    }

    static void Main()
    {
        var plan = Plan(0);
        Console.WriteLine("plan accepted");
        foreach (int start in plan)
            Console.WriteLine($"page at row {start}");
    }
}
