using System;
using System.Reflection;
using System.Runtime.Serialization;

namespace Umpire
{
    /// <summary>A function, constructor or method of the problem's signature, and the solution's code for it.</summary>
    class Callee
    {
        public const BindingFlags OfInstances = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;
        const string TopLevelPrefix = "<<Main>$>g__";

        readonly string name;
        /// <summary>The position of the parameter that is the result, or -1.</summary>
        readonly int changed;
        readonly Shape returns;
        readonly Shape[] parameters;
        MethodBase code;
        Func<object>[] readers;
        Action<object> writeResult;

        /// <summary>From its name, the changed parameter's position, its return type and its parameters' types.</summary>
        public Callee(string description)
        {
            string[] words = description.Split(' ');
            name = words[0];
            changed = int.Parse(words[1]);
            returns = new Shape(words[2]);
            parameters = new Shape[words.Length - 3];
            for (int i = 0; i < parameters.Length; i++) parameters[i] = new Shape(words[i + 3]);
        }

        public static bool IsSpellingOf(string found, string wanted) =>
            found.Replace("_", "").Equals(wanted.Replace("_", ""), StringComparison.OrdinalIgnoreCase);

        /// <summary>The compiler renames a function that stands among top-level statements.</summary>
        static string NameOf(MethodBase method) =>
            method.Name.StartsWith(TopLevelPrefix, StringComparison.Ordinal)
                ? method.Name.Substring(TopLevelPrefix.Length).Split('|')[0]
                : method.Name;

        bool Matches(MethodBase method)
        {
            ParameterInfo[] declared = method.GetParameters();
            if (declared.Length < parameters.Length || method.ContainsGenericParameters) return false;
            for (int i = 0; i < declared.Length; i++)
                if (i < parameters.Length ? !parameters[i].Fits(declared[i].ParameterType) : !declared[i].IsOptional) return false;
            return method.IsConstructor || returns.Fits(((MethodInfo)method).ReturnType);
        }

        int Merit(MethodBase method)
        {
            ParameterInfo[] declared = method.GetParameters();
            bool isExact = declared.Length == parameters.Length;
            for (int i = 0; i < parameters.Length; i++)
                isExact &= parameters[i].IsNode || parameters[i].InnermostOf(declared[i].ParameterType) == parameters[i].Scalar;
            // A private method that is spelt like the problem's is often the helper of a public one that is not.
            return (method.ReflectedType.Name == "Solution" ? 8 : 0) + (method.IsPublic ? 4 : 0)
                + (NameOf(method) == name ? 2 : 0) + (isExact ? 1 : 0);
        }

        /// <summary>A method that takes nodes of any type of value is given nodes of int.</summary>
        static MethodInfo ForInts(MethodInfo method)
        {
            if (!method.IsGenericMethodDefinition) return method;
            try
            {
                return method.MakeGenericMethod(typeof(int));
            }
            catch (ArgumentException)
            {
                return method;
            }
        }

        public void FindMethod(Type[] types)
        {
            MethodInfo named = null;
            bool tied = false;
            foreach (Type type in types)
                foreach (MethodInfo declared in type.GetMethods(OfInstances | BindingFlags.Static))
                {
                    if (!IsSpellingOf(NameOf(declared), name)) continue;
                    MethodInfo method = ForInts(named = declared);
                    if ((type.IsAbstract && !method.IsStatic) || !Matches(method)) continue;
                    int lead = code == null ? 1 : Merit(method) - Merit(code);
                    if (lead == 0 && method.DeclaringType != code.DeclaringType) tied = true;
                    if (lead > 0) { code = method; tied = false; }
                }
            if (named == null) throw new CannotCall("There is no method called " + name);
            if (code == null) throw new CannotCall("The method has the wrong signature: " + named);
            if (tied) throw new CannotCall("Several classes have a method called " + name + ": call the right one Solution");
        }

        int MeritAsClass(Type type)
        {
            if (type.IsAbstract) return 0;
            int likeness = type.Name == name ? 6 : IsSpellingOf(type.Name, name) ? 4 : type.Name == "Solution" ? 2 : 0;
            return likeness > 0 && !type.IsNested ? likeness + 1 : likeness;
        }

        /// <summary>Gives the class that it makes.</summary>
        public Type FindConstructor(Type[] types)
        {
            Type best = null;
            foreach (Type type in types)
                if (MeritAsClass(type) > (best == null ? 0 : MeritAsClass(best))) best = type;
            if (best == null) throw new CannotCall("There is no class called " + name);
            foreach (ConstructorInfo constructor in best.GetConstructors(OfInstances))
                if (Matches(constructor) && (code == null || Merit(constructor) > Merit(code))) code = constructor;
            if (code == null) throw new CannotCall("There is no class called " + name + " with the right constructor");
            return best;
        }

        public void Connect(Arguments input, Json output)
        {
            ParameterInfo[] declared = code.GetParameters();
            readers = new Func<object>[declared.Length];
            for (int i = 0; i < declared.Length; i++)
                if (i < parameters.Length) readers[i] = input.ReaderOf(Shape.WithoutRef(declared[i].ParameterType), parameters[i]);
                else readers[i] = () => Type.Missing;
            if (changed >= 0) writeResult = output.WriterOf(declared[changed].ParameterType, parameters[changed]);
            else if (code.IsConstructor || returns.Kind == "void") writeResult = _ => output.Append("null");
            else writeResult = output.WriterOf(((MethodInfo)code).ReturnType, returns);
        }

        static object InstanceOf(Type type)
        {
            ConstructorInfo plain = type.GetConstructor(OfInstances, null, Type.EmptyTypes, null);
            return plain != null ? plain.Invoke(null) : FormatterServices.GetUninitializedObject(type);
        }

        /// <summary>Reads the arguments, calls it and writes the result.</summary>
        public void Call(ref object instance)
        {
            var values = new object[readers.Length];
            for (int i = 0; i < values.Length; i++) values[i] = readers[i]();
            object returned = null;
            if (code.IsConstructor) instance = ((ConstructorInfo)code).Invoke(values);
            else returned = code.Invoke(code.IsStatic ? null : instance ?? InstanceOf(code.ReflectedType), values);
            writeResult(changed >= 0 ? values[changed] : returned);
        }
    }
}
