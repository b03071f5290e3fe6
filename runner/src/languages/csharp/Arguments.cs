using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Text;

namespace Umpire
{
    /// <summary>Reads the arguments from standard input, as the types that the method declares.</summary>
    class Arguments
    {
        readonly byte[] input;
        int at;

        public Arguments()
        {
            var all = new MemoryStream();
            Console.OpenStandardInput().CopyTo(all);
            input = all.GetBuffer();
        }

        int Take(int size) => (at += size) - size;

        public int TakeInt() => BitConverter.ToInt32(input, Take(4));

        string TakeString()
        {
            int size = TakeInt();
            return Encoding.UTF8.GetString(input, Take(size), size);
        }

        /// <summary>Reflection is slow, so it is asked once for a type rather than once for a value.</summary>
        public Func<object> ReaderOf(Type type, Shape shape)
        {
            Type element = Shape.ElementOf(type);
            if (element == null) return ScalarReader(type, shape);
            if (type.IsArray && type.GetArrayRank() > 1) return RectangleReader(type, shape);
            Func<Array> readArray = ArrayReader(element, shape);
            if (type.IsArray) return readArray;
            Type[] items = { typeof(IEnumerable<>).MakeGenericType(element) };
            ConstructorInfo list = typeof(List<>).MakeGenericType(element).GetConstructor(items);
            return () => list.Invoke(new object[] { readArray() });
        }

        public static object AsInteger(object number, Type type)
        {
            try
            {
                return Convert.ChangeType(number, type, null);
            }
            catch (OverflowException)
            {
                throw new CannotCall("An argument is out of the range of " + type.Name);
            }
        }

        Func<object> ScalarReader(Type type, Shape shape)
        {
            Type scalar = shape.Scalar;
            if (shape.IsNode)
            {
                NodeType nodes = NodeType.Of(type, shape.Kind);
                return () => TakeNodes(nodes);
            }
            if (type != scalar)
            {
                Func<object> read = ScalarReader(scalar, shape);
                return () => AsInteger(read(), type);
            }
            if (scalar == typeof(int)) return () => TakeInt();
            if (scalar == typeof(long)) return () => BitConverter.ToInt64(input, Take(8));
            if (scalar == typeof(double)) return () => BitConverter.ToDouble(input, Take(8));
            if (scalar == typeof(bool)) return () => input[Take(1)] != 0;
            if (scalar == typeof(char)) return () => (char)input[Take(1)];
            return TakeString;
        }

        /// <summary>A list is a tree by levels with one link to a node, and no empty places.</summary>
        object TakeNodes(NodeType type)
        {
            int links = type.Links.Length;
            var nodes = new List<object>();
            for (int place = 0, count = TakeInt(); place < count; place++)
            {
                bool isNode = links == 1 || input[Take(1)] != 0;
                int value = TakeInt();
                if (!isNode) continue;
                object node = type.Make(value);
                if (place > 0) type.Links[(place - 1) % links].SetValue(nodes[(place - 1) / links], node);
                nodes.Add(node);
            }
            return nodes.Count > 0 ? nodes[0] : null;
        }

        /// <summary>The bytes of an element that can be copied as it is. Otherwise 0.</summary>
        static int WidthOf(Type element, Shape shape)
        {
            if (element != shape.Scalar || element == typeof(string) || element == typeof(char)) return 0;
            return element == typeof(bool) ? 1 : element == typeof(int) ? 4 : 8;
        }

        Func<Array> ArrayReader(Type element, Shape shape)
        {
            int width = WidthOf(element, shape);
            bool isInt = element == typeof(int);
            Func<object> readElement = ReaderOf(element, shape);
            return () =>
            {
                int count = TakeInt();
                Array array = isInt ? new int[count] : Array.CreateInstance(element, count);
                if (width > 0) Buffer.BlockCopy(input, Take(count * width), array, 0, count * width);
                else if (element == typeof(long)) for (int i = 0; i < count; i++) ((long[])array)[i] = TakeInt();
                else if (element == typeof(char)) for (int i = 0; i < count; i++) ((char[])array)[i] = (char)input[Take(1)];
                else if (array is object[] references) for (int i = 0; i < count; i++) references[i] = readElement();
                else for (int i = 0; i < count; i++) array.SetValue(readElement(), i);
                return array;
            };
        }

        Func<object> RectangleReader(Type type, Shape shape)
        {
            Type element = type.GetElementType();
            int rank = type.GetArrayRank(), width = WidthOf(element, shape);
            Func<object> readElement = ReaderOf(element, shape);
            return () =>
            {
                // The counts of the first row at each level come one after another.
                var lengths = new int[rank];
                for (int level = 0; level < rank && (level == 0 || lengths[level - 1] > 0); level++)
                    lengths[level] = BitConverter.ToInt32(input, at + 4 * level);
                Array array = Array.CreateInstance(element, lengths);
                var place = new int[rank];
                int copied = 0;
                Action<int> fill = null;
                fill = level =>
                {
                    int count = TakeInt();
                    if (count != lengths[level])
                        throw new CannotCall("The rows differ in length, so " + type.Name + " cannot hold them");
                    if (level == rank - 1 && width > 0)
                    {
                        Buffer.BlockCopy(input, Take(count * width), array, copied, count * width);
                        copied += count * width;
                        return;
                    }
                    for (place[level] = 0; place[level] < count; place[level]++)
                        if (level < rank - 1) fill(level + 1);
                        else array.SetValue(readElement(), place);
                };
                fill(0);
                return array;
            };
        }
    }
}
