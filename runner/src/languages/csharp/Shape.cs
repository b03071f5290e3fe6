using System;
using System.Collections.Generic;

namespace Umpire
{
    /// <summary>A type of the problem's signature, and the C# types that can stand for it.</summary>
    class Shape
    {
        public readonly string Kind;
        public readonly int Depth;

        /// <summary>From text such as "int:2".</summary>
        public Shape(string text)
        {
            string[] parts = text.Split(':');
            Kind = parts[0];
            Depth = int.Parse(parts[1]);
        }

        public bool IsNode => Kind == "ListNode" || Kind == "TreeNode";

        /// <summary>The innermost type as the starter has it. Null for a node or void.</summary>
        public Type Scalar
        {
            get
            {
                switch (Kind)
                {
                    case "int": return typeof(int);
                    case "long": return typeof(long);
                    case "double": return typeof(double);
                    case "bool": return typeof(bool);
                    case "char": return typeof(char);
                    case "string": return typeof(string);
                    default: return null;
                }
            }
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

        public static bool IsInteger(Type type) =>
            !type.IsEnum && Type.GetTypeCode(type) >= TypeCode.SByte && Type.GetTypeCode(type) <= TypeCode.UInt64;

        /// <summary>The declared type's innermost one, if it has the right depth. Otherwise null.</summary>
        public Type InnermostOf(Type declared)
        {
            Type type = WithoutRef(declared);
            int depth = 0;
            for (Type element; (element = ElementOf(type)) != null; type = element)
                depth += type.IsArray ? type.GetArrayRank() : 1;
            return depth == Depth ? type : null;
        }

        public bool Fits(Type declared)
        {
            if (Kind == "void") return true;
            Type type = InnermostOf(declared);
            if (type == null) return false;
            if (IsNode) return NodeType.Of(type, Kind) != null;
            return type == Scalar || (IsInteger(type) && IsInteger(Scalar));
        }
    }
}
