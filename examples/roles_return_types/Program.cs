// One body under each of the four return types that a generator may have.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

class Program
{
    const BindingFlags Any = BindingFlags.Instance | BindingFlags.Static
        | BindingFlags.Public | BindingFlags.NonPublic;

    // ANCHOR: four
    static IEnumerable<int> A(int n) { yield return n; }
    static IEnumerable      B(int n) { yield return n; }
    static IEnumerator<int> C(int n) { yield return n; }
    static IEnumerator      D(int n) { yield return n; }
    // ANCHOR_END: four

    static void Main()
    {
        Console.WriteLine("returns           yields  interfaces  fields  first state");
        foreach (string name in new[] { nameof(A), nameof(B), nameof(C), nameof(D) })
        {
            MethodInfo method = typeof(Program).GetMethod(name, Any)!;
            object machine = method.Invoke(null, [7])!;
            Type type = machine.GetType();
            Console.WriteLine($"{Name(method.ReturnType),-18}"
                + $"{Name(type.GetField("<>2__current", Any)!.FieldType),-6}"
                + $"{type.GetInterfaces().Length,12}{type.GetFields(Any).Length,8}"
                + $"{type.GetField("<>1__state", Any)!.GetValue(machine),13}");
        }

        var fields = C(7).GetType().GetFields(Any).Select(field => field.Name);
        Console.WriteLine($"fields of C: {string.Join(", ", fields.Order(StringComparer.Ordinal))}");

        // ANCHOR: reset
        IEnumerator[] all = [A(7).GetEnumerator(), B(7).GetEnumerator(), C(7), D(7)];
        foreach (IEnumerator enumerator in all)
        {
            try { enumerator.Reset(); }
            catch (Exception error) { Console.WriteLine(error.GetType().Name); }
        }
        // ANCHOR_END: reset
    }

    static string Name(Type type) => type.IsGenericType
        ? type.Name.Replace("`1", $"<{Name(type.GenericTypeArguments[0])}>")
        : type.Name.Replace("Int32", "int").Replace("Object", "object");
}
