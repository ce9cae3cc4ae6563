// A wrong lowering: the try stays in MoveNext, so every yield runs the finally.
using System;

class Lines
{
    int state;
    public string Current = "";

    // ANCHOR: move_next
    public bool MoveNext()
    {
        if (state == -1) return false;
        if (state == 0) Console.WriteLine("open");
        try
        {
            switch (state)
            {
                case 0: Current = "first"; state = 1; return true;
                case 1: Current = "second"; state = 2; return true;
                default: state = -1; return false;
            }
        }
        finally
        {
            Console.WriteLine("close");
        }
    }
    // ANCHOR_END: move_next
}

class Program
{
    static void Main()
    {
        var lines = new Lines();
        while (lines.MoveNext())
            Console.WriteLine(lines.Current);
    }
}
