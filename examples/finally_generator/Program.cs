// Nested try/finally, and a finally that reads a local.
using System;
using System.Collections.Generic;

class Program
{
    // ANCHOR: generator
    static IEnumerable<string> Lines()
    {
        int sent = 0;
        try
        {
            sent++;
            yield return "header";
            try
            {
                sent++;
                yield return "row";
            }
            finally
            {
                Console.WriteLine("table closed");
            }
            sent++;
            yield return "footer";
        }
        finally
        {
            Console.WriteLine($"file closed, {sent} sent");
        }
    }
    // ANCHOR_END: generator

    static void Main()
    {
        foreach (string line in Lines())
            Console.WriteLine(line);
    }
}
