// The machine saves a reference to the list, and reads the list when it is pulled.
using System;
using System.Collections.Generic;

class Program
{
    // ANCHOR: program
    static IEnumerable<int> Above(List<int> scores, int limit)
    {
        foreach (int score in scores)
            if (score > limit)
                yield return score;
    }

    static void Main()
    {
        List<int> scores = [40, 70];
        int limit = 50;
        var passed = Above(scores, limit);

        limit = 0;
        scores.Add(90);
        Console.WriteLine(string.Join(" ", passed));
    }
    // ANCHOR_END: program
}
