using System;
using System.Reflection;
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

        static void Fail(Exception error)
        {
            string trace = error.ToString();
            int ours = trace.LastIndexOf("\n  at (wrapper managed-to-native) System.Reflection.", StringComparison.Ordinal);
            Console.Error.WriteLine("Unhandled exception: " + (ours < 0 ? trace : trace.Substring(0, ours)));
            Environment.Exit(1);
        }

        /// <summary>On Mono, unlike .NET, setting Console.OutputEncoding to UTF8 would print a byte-order mark.</summary>
        static void DropByteOrderMark()
        {
            FieldInfo shared = typeof(Encoding).GetField("utf8Encoding", BindingFlags.NonPublic | BindingFlags.Static);
            shared?.SetValue(null, new UTF8Encoding(false));
        }

        static void Main(string[] words)
        {
            DropByteOrderMark();
            int stackMb = Math.Min(int.Parse(Setting("STACK_MB")), MaxStackMb);
            var thread = new Thread(() => Run(words), stackMb << 20);
            thread.Start();
            thread.Join();
        }
    }
}
