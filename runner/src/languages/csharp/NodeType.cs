using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Umpire
{
    /// <summary>The class that a solution has for a ListNode or a TreeNode, used through its fields.</summary>
    class NodeType
    {
        static readonly string[] ValueNames = { "val", "value", "data", "key", "item" };

        readonly FieldInfo value;
        /// <summary>Next; or left and right.</summary>
        public readonly FieldInfo[] Links;
        readonly ConstructorInfo constructor;
        readonly ParameterInfo[] parameters;

        NodeType(Type type, FieldInfo value, FieldInfo[] links)
        {
            this.value = value;
            Links = links;
            foreach (ConstructorInfo other in type.GetConstructors(Callee.OfInstances))
                if (constructor == null || Merit(other) > Merit(constructor)) constructor = other;
            parameters = constructor.GetParameters();
        }

        /// <summary>One that takes the value may set further fields from it.</summary>
        int Merit(ConstructorInfo candidate)
        {
            ParameterInfo[] declared = candidate.GetParameters();
            return (declared.Length > 0 && declared[0].ParameterType == value.FieldType ? 100 : 0) - declared.Length;
        }

        /// <summary>The compiler calls a property's field "&lt;Name&gt;k__BackingField".</summary>
        static FieldInfo Named(List<FieldInfo> fields, string name) =>
            fields.Find(field => Callee.IsSpellingOf(field.Name.TrimStart('<').Split('>')[0], name));

        /// <summary>Null if the type is not made like that kind of node.</summary>
        public static NodeType Of(Type type, string kind)
        {
            if (!type.IsClass || type.IsAbstract) return null;
            var numbers = new List<FieldInfo>();
            var nodes = new List<FieldInfo>();
            for (Type owner = type; owner != null; owner = owner.BaseType)
                foreach (FieldInfo field in owner.GetFields(Callee.OfInstances | BindingFlags.DeclaredOnly))
                    if (field.FieldType == type) nodes.Add(field);
                    else if (Shape.IsInteger(field.FieldType)) numbers.Add(field);
            string[] names = kind == "ListNode" ? new[] { "next" } : new[] { "left", "right" };
            FieldInfo[] links = Array.ConvertAll(names, name => Named(nodes, name));
            if (Array.IndexOf(links, null) >= 0) links = nodes.ToArray();
            FieldInfo value = null;
            foreach (string name in ValueNames) value = value ?? Named(numbers, name);
            if (numbers.Count == 1) value = numbers[0];
            return value != null && links.Length == names.Length ? new NodeType(type, value, links) : null;
        }

        public object Make(int number)
        {
            object boxed = Arguments.AsInteger(number, value.FieldType);
            var values = new object[parameters.Length];
            for (int i = 0; i < values.Length; i++)
                if (i == 0 && parameters[i].ParameterType == value.FieldType) values[i] = boxed;
                else if (parameters[i].IsOptional) values[i] = Type.Missing;
            object node = constructor.Invoke(values);
            value.SetValue(node, boxed);
            return node;
        }

        public object ValueOf(object node) => value.GetValue(node);

        /// <summary>A record's own equality would follow its links.</summary>
        class Identity : IEqualityComparer<object>
        {
            bool IEqualityComparer<object>.Equals(object a, object b) => a == b;
            int IEqualityComparer<object>.GetHashCode(object node) => RuntimeHelpers.GetHashCode(node);
        }

        /// <summary>A node that is merely shared is no cycle.</summary>
        public bool HasCycle(object root)
        {
            if (root == null) return false;
            var linksFollowed = new Dictionary<object, int>(new Identity()) { { root, 0 } };
            var path = new List<object> { root };
            while (path.Count > 0)
            {
                object node = path[path.Count - 1];
                int link = linksFollowed[node]++, followed;
                if (link == Links.Length)
                {
                    path.RemoveAt(path.Count - 1);
                    continue;
                }
                object child = Links[link].GetValue(node);
                if (child == null) continue;
                if (!linksFollowed.TryGetValue(child, out followed))
                {
                    linksFollowed[child] = 0;
                    path.Add(child);
                }
                else if (followed <= Links.Length) return true;
            }
            return false;
        }
    }
}
