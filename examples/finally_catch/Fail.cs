// The three places in a try statement where yield return is refused.
using System;
using System.Collections.Generic;

class Program
{
    // ANCHOR: refused
    static IEnumerable<int> Refused(string text)
    {
        try { yield return int.Parse(text); }
        catch (FormatException) { yield return 0; }
        finally { yield return -1; }
    }
    // ANCHOR_END: refused

    static void Main() { }
}
