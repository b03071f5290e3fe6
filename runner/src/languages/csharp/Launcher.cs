using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;
using System.Text;
using System.Threading;

namespace Umpire
{
    /// <summary>Runs a solution on a stack as large as the memory limit.</summary>
    static class Launcher
    {
        const int MaxStackMb = 2047;

        static string Setting(string name) => Environment.GetEnvironmentVariable("UMPIRE_" + name);

        static void Run(string[] words)
        {
            Assembly solution = Assembly.LoadFrom(Setting("ASSEMBLY"));
            string call = Setting("CALL");
            try
            {
                if (!string.IsNullOrEmpty(call))
                {
                    Driver.Call(solution, call);
                    Environment.Exit(0);
                }
                MethodInfo main = solution.EntryPoint;
                object code = main.Invoke(null, main.GetParameters().Length > 0 ? new object[] { words } : null);
                if (code is int) Environment.ExitCode = (int)code;
            }
            catch (TargetInvocationException wrapper)
            {
                Fail(wrapper.InnerException);
            }
        }

        static bool IsOurs(string frame) =>
            frame.Contains(" at System.Reflection.") || frame.Contains(" at System.RuntimeMethodHandle.")
            || frame.Contains(" at InvokeStub_") || frame.Contains(" at Umpire.");

        static void Fail(Exception error)
        {
            string trace = error.ToString();
            int ours = trace.LastIndexOf("\n  at (wrapper managed-to-native) System.Reflection.", StringComparison.Ordinal);
            var lines = new List<string>((ours < 0 ? trace : trace.Substring(0, ours)).Split('\n'));
            while (IsOurs(lines[lines.Count - 1])) lines.RemoveAt(lines.Count - 1);
            Console.Error.WriteLine("Unhandled exception: " + string.Join("\n", lines));
            Environment.Exit(1);
        }

        /// <summary>On Mono, unlike .NET, setting Console.OutputEncoding to UTF8 would print a byte-order mark.</summary>
        static void DropByteOrderMark()
        {
            FieldInfo shared = typeof(Encoding).GetField("utf8Encoding", BindingFlags.NonPublic | BindingFlags.Static);
            shared?.SetValue(null, new UTF8Encoding(false));
        }

        /// <summary>.NET draws these anew for each process, and the order of some collections follows them.</summary>
        static void FixHashSeeds()
        {
            var setter = new DynamicMethod("Fix", null, null, typeof(object).Module, true);
            ILGenerator code = setter.GetILGenerator();
            foreach (string name in new[] { "System.Marvin", "System.HashCode" })
                foreach (FieldInfo seed in Type.GetType(name).GetFields(BindingFlags.NonPublic | BindingFlags.Static))
                {
                    if (!seed.IsInitOnly || seed.Name.IndexOf("seed", StringComparison.OrdinalIgnoreCase) < 0) continue;
                    // Reflection refuses to set a read-only field.
                    code.Emit(OpCodes.Ldsflda, seed);
                    code.Emit(OpCodes.Initobj, seed.FieldType);
                }
            code.Emit(OpCodes.Ret);
            ((Action)setter.CreateDelegate(typeof(Action)))();
        }

        static void Main(string[] words)
        {
            if (Type.GetType("Mono.Runtime") != null) DropByteOrderMark();
            else FixHashSeeds();
            AppDomain.CurrentDomain.UnhandledException += (_, thrown) => Fail((Exception)thrown.ExceptionObject);
            int stackMb = Math.Min(int.Parse(Setting("STACK_MB")), MaxStackMb);
            var thread = new Thread(() => Run(words), stackMb << 20);
            thread.Start();
            thread.Join();
        }
    }
}
