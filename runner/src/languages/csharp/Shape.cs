using System;
using System.Collections.Generic;

namespace Umpire
{
    /// <summary>A type of the problem's signature, and the C# types that can stand for it.</summary>
    class Shape
    {
        public readonly Type Scalar;
        public readonly int Depth;

        Shape(Type scalar, int depth)
        {
            Scalar = scalar;
            Depth = depth;
        }

        static Type ScalarCalled(string name)
        {
            switch (name)
            {
                case "int": return typeof(int);
                case "long": return typeof(long);
                case "double": return typeof(double);
                case "bool": return typeof(bool);
                default: return typeof(string);
            }
        }

        public static Shape Parse(string text)
        {
            string[] parts = text.Split(':');
            return new Shape(ScalarCalled(parts[0]), int.Parse(parts[1]));
        }

        /// <summary>Of an array, a List or one of List's interfaces. Otherwise null.</summary>
        public static Type ElementOf(Type type)
        {
            if (type.IsArray) return type.GetElementType();
            if (!type.IsGenericType) return null;
            Type element = type.GetGenericArguments()[0];
            return type.IsAssignableFrom(typeof(List<>).MakeGenericType(element)) ? element : null;
        }

        public static Type WithoutRef(Type type) => type.IsByRef ? type.GetElementType() : type;

        public bool Fits(Type declared)
        {
            Type type = WithoutRef(declared);
            int depth = 0;
            for (Type element; (element = ElementOf(type)) != null; type = element)
                depth += type.IsArray ? type.GetArrayRank() : 1;
            return depth == Depth && (type == Scalar || (type == typeof(long) && Scalar == typeof(int)));
        }
    }
}
