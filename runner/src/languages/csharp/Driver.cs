using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Serialization;
using System.Text;

namespace Umpire
{
    class CannotCall : Exception
    {
        public CannotCall(string message) : base(message) { }
    }

    /// <summary>Finds the function in the compiled solution, and calls it.</summary>
    static class Driver
    {
        const int ResultDescriptor = 3;
        const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

        static bool Matches(MethodInfo method, Shape returns, Shape[] parameters)
        {
            ParameterInfo[] declared = method.GetParameters();
            if (declared.Length < parameters.Length || method.ContainsGenericParameters) return false;
            for (int i = 0; i < declared.Length; i++)
                if (i < parameters.Length ? !parameters[i].Fits(declared[i].ParameterType) : !declared[i].IsOptional) return false;
            return returns.Fits(method.ReturnType);
        }

        static int Merit(MethodInfo method, string name) =>
            (method.Name == name ? 4 : 0) + (method.ReflectedType.Name == "Solution" ? 2 : 0) + (method.IsPublic ? 1 : 0);

        static MethodInfo Find(Assembly solution, string name, Shape returns, Shape[] parameters)
        {
            MethodInfo best = null, named = null;
            bool tied = false;
            foreach (Type type in solution.GetTypes())
                foreach (MethodInfo method in type.GetMethods(Any))
                {
                    if (!method.Name.Equals(name, StringComparison.OrdinalIgnoreCase)) continue;
                    named = method;
                    if ((type.IsAbstract && !method.IsStatic) || !Matches(method, returns, parameters)) continue;
                    int lead = best == null ? 1 : Merit(method, name) - Merit(best, name);
                    if (lead == 0 && method.DeclaringType != best.DeclaringType) tied = true;
                    if (lead > 0) { best = method; tied = false; }
                }
            if (named == null) throw new CannotCall("There is no method called " + name);
            if (best == null) throw new CannotCall("The method has the wrong signature: " + named);
            if (tied) throw new CannotCall("Several classes have a method called " + name + ": call the right one Solution");
            return best;
        }

        static object InstanceOf(Type type)
        {
            ConstructorInfo plain = type.GetConstructor(Any & ~BindingFlags.Static, null, Type.EmptyTypes, null);
            return plain != null ? plain.Invoke(null) : FormatterServices.GetUninitializedObject(type);
        }

        static string ResultOf(Assembly solution, string[] words)
        {
            var parameters = new Shape[words.Length - 2];
            for (int i = 0; i < parameters.Length; i++) parameters[i] = Shape.Parse(words[i + 2]);
            MethodInfo method = Find(solution, words[0], Shape.Parse(words[1]), parameters);
            object[] values = Arguments.Read(parameters, method.GetParameters());
            return Json.Of(method.Invoke(method.IsStatic ? null : InstanceOf(method.ReflectedType), values));
        }

        public static void Call(Assembly solution, string call)
        {
            int firstLine = call.IndexOf('\n');
            string result;
            try
            {
                result = ResultOf(solution, call.Substring(0, firstLine).Split(' '));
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
