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

        Arguments()
        {
            var all = new MemoryStream();
            Console.OpenStandardInput().CopyTo(all);
            input = all.GetBuffer();
        }

        public static object[] Read(Shape[] shapes, ParameterInfo[] declared)
        {
            var source = new Arguments();
            var values = new object[declared.Length];
            for (int i = 0; i < values.Length; i++)
                values[i] = i < shapes.Length
                    ? source.ReaderOf(Shape.WithoutRef(declared[i].ParameterType), shapes[i].Scalar)()
                    : Type.Missing;
            return values;
        }

        int Take(int size) => (at += size) - size;

        int TakeInt() => BitConverter.ToInt32(input, Take(4));

        string TakeString()
        {
            int size = TakeInt();
            return Encoding.UTF8.GetString(input, Take(size), size);
        }

        /// <summary>Reflection is slow, so it is asked once for a type rather than once for a value.</summary>
        Func<object> ReaderOf(Type type, Type scalar)
        {
            Type element = Shape.ElementOf(type);
            if (element == null) return ScalarReader(type, scalar);
            if (type.IsArray && type.GetArrayRank() > 1) return RectangleReader(type, scalar);
            Func<Array> readArray = ArrayReader(element, scalar);
            if (type.IsArray) return readArray;
            Type[] items = { typeof(IEnumerable<>).MakeGenericType(element) };
            ConstructorInfo list = typeof(List<>).MakeGenericType(element).GetConstructor(items);
            return () => list.Invoke(new object[] { readArray() });
        }

        Func<object> ScalarReader(Type type, Type scalar)
        {
            if (type == typeof(int)) return () => TakeInt();
            if (scalar == typeof(int)) return () => (long)TakeInt();
            if (scalar == typeof(long)) return () => BitConverter.ToInt64(input, Take(8));
            if (scalar == typeof(double)) return () => BitConverter.ToDouble(input, Take(8));
            if (scalar == typeof(bool)) return () => input[Take(1)] != 0;
            return TakeString;
        }

        /// <summary>The bytes of an element that can be copied as it is. Otherwise 0.</summary>
        static int WidthOf(Type element, Type scalar)
        {
            if (element != scalar || scalar == typeof(string)) return 0;
            return scalar == typeof(bool) ? 1 : scalar == typeof(int) ? 4 : 8;
        }

        Func<Array> ArrayReader(Type element, Type scalar)
        {
            int width = WidthOf(element, scalar);
            bool isInt = element == typeof(int);
            Func<object> readElement = ReaderOf(element, scalar);
            return () =>
            {
                int count = TakeInt();
                Array array = isInt ? new int[count] : Array.CreateInstance(element, count);
                if (width > 0) Buffer.BlockCopy(input, Take(count * width), array, 0, count * width);
                else if (element == typeof(long)) for (int i = 0; i < count; i++) ((long[])array)[i] = TakeInt();
                else if (array is object[] references) for (int i = 0; i < count; i++) references[i] = readElement();
                else for (int i = 0; i < count; i++) array.SetValue(readElement(), i);
                return array;
            };
        }

        Func<object> RectangleReader(Type type, Type scalar)
        {
            Type element = type.GetElementType();
            int rank = type.GetArrayRank(), width = WidthOf(element, scalar);
            Func<object> readElement = ReaderOf(element, scalar);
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
