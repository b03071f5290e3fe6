using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;

namespace Umpire
{
    class CannotCall : Exception
    {
        public CannotCall(string message) : base(message) { }
    }

    /// <summary>Makes the calls of one case.</summary>
    static class Driver
    {
        const int ResultDescriptor = 3;

        /// <summary>The description is "function" or "class", and then each callee.</summary>
        static string ResultOf(Assembly solution, string[] description)
        {
            bool isClass = description[0] == "class";
            var input = new Arguments();
            var output = new Json();
            var callees = new Callee[description.Length - 1];
            Type[] types = solution.GetTypes();
            for (int i = 0; i < callees.Length; i++)
            {
                callees[i] = new Callee(description[i + 1]);
                if (isClass && i == 0) types = new[] { callees[i].FindConstructor(types) };
                else callees[i].FindMethod(types);
                callees[i].Connect(input, output);
            }
            object instance = null;
            if (isClass) output.Append("[");
            for (int i = 0, count = isClass ? input.TakeInt() : 1; i < count; i++)
            {
                if (i > 0) output.Append(",");
                callees[isClass ? input.TakeInt() : 0].Call(ref instance);
            }
            if (isClass) output.Append("]");
            return output.ToString();
        }

        public static void Call(Assembly solution, string call)
        {
            int firstLine = call.IndexOf('\n');
            string result;
            try
            {
                result = ResultOf(solution, call.Substring(0, firstLine).Split(','));
            }
            catch (CannotCall error)
            {
                result = "!" + error.Message + ". Expected:" + call.Substring(firstLine);
            }
            byte[] bytes = Encoding.UTF8.GetBytes(result);
            for (int at = 0; at < bytes.Length;) at += WriteResult(bytes, at);
            try
            {
                Console.Out.Flush();
            }
            catch (ObjectDisposedException)
            {
                // The solution closed its own writer, which flushed it.
            }
        }

        /// <summary>Mono's streams refuse a descriptor that they did not open.</summary>
        [DllImport("libc", EntryPoint = "write")]
        static extern IntPtr Write(int descriptor, ref byte first, IntPtr count);

        static int WriteResult(byte[] bytes, int at)
        {
            int written = (int)Write(ResultDescriptor, ref bytes[at], (IntPtr)(bytes.Length - at));
            if (written < 0) throw new IOException("the return value could not be written");
            return written;
        }
    }
}
