// An async method that returns a Task runs to its first suspension when it is called.
using System;
using System.Threading.Tasks;

static class Program
{
    // ANCHOR: eager
    static async Task Tea(Task kettle)
    {
        Console.WriteLine("  boil");
        await kettle;
        Console.WriteLine("  steep");
    }

    static void Main()
    {
        var kettle = new TaskCompletionSource();
        Task tea = Tea(kettle.Task);
        Console.WriteLine("called Tea()");
        kettle.SetResult();
        tea.Wait();
    }
    // ANCHOR_END: eager
}
