// An argument check in a generator fires at the first pull, not at the call.
using System;
using System.Collections.Generic;

class Program
{
    // ANCHOR: generator
    static IEnumerable<int> PageStarts(int rows, int size)
    {
        if (size <= 0)
            throw new ArgumentException("size must be positive");
        for (int start = 0; start < rows; start += size)
            yield return start;
    }
    // ANCHOR_END: generator

    // ANCHOR: caller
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

    static void Report()
    {
        var plan = Plan(0);
        Console.WriteLine("plan accepted");
        foreach (int start in plan)
            Console.WriteLine($"page at row {start}");
    }
    // ANCHOR_END: caller

    static void Main()
    {
        try
        {
            Report();
        }
        catch (ArgumentException error)
        {
            Console.WriteLine($"report failed: {error.Message}");
        }
    }
}
