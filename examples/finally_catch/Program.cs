// Catch around the work and yield afterwards. yield break is allowed in a catch.
using System;
using System.Collections.Generic;

class Program
{
    // ANCHOR: allowed
    static IEnumerable<int> Numbers(string[] texts)
    {
        foreach (string text in texts)
        {
            int number;
            try { number = int.Parse(text); }
            catch (FormatException) { yield break; }
            yield return number;
        }
    }

    static void Main() => Console.WriteLine(string.Join(" ", Numbers(["1", "2", "x", "4"])));
    // ANCHOR_END: allowed
}
