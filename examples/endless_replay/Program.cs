// Whether a second pass repeats the first depends on who owns the seed.
using System;
using System.Collections.Generic;
using System.Linq;

class Program
{
    // ANCHOR: generators
    static IEnumerable<int> FromSeed(int seed)
    {
        var random = new Random(seed);
        while (true)
            yield return random.Next(1, 7);
    }

    static IEnumerable<int> FromRandom(Random random)
    {
        while (true)
            yield return random.Next(1, 7);
    }
    // ANCHOR_END: generators

    static void Main()
    {
        TwoPasses("FromSeed", FromSeed(1));
        TwoPasses("FromRandom", FromRandom(new Random(1)));
    }

    static void TwoPasses(string name, IEnumerable<int> rolls)
    {
        string first = string.Join(" ", rolls.Take(5));
        string second = string.Join(" ", rolls.Take(5));
        Console.WriteLine($"{name,-10}  {first}  then  {second}");
    }
}
