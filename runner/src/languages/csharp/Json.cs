using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;
using System.Text;

namespace Umpire
{
    /// <summary>Writes results, whatever culture the solution has set.</summary>
    class Json
    {
        readonly StringBuilder text = new StringBuilder();

        public void Append(string json) => text.Append(json);

        public override string ToString() => text.ToString();

        public Action<object> WriterOf(Type declared, Shape shape)
        {
            NodeType nodes = shape.IsNode ? NodeType.Of(shape.InnermostOf(declared), shape.Kind) : null;
            return value => Write(value, shape.Depth, nodes);
        }

        void Write(object value, int depth, NodeType nodes)
        {
            if (depth == 0 && nodes != null) WriteNodes(value, nodes);
            else if (value == null) text.Append("null");
            else if (depth == 0) WriteScalar(value);
            else if (value is Array array && array.Rank > 1) WriteRectangle(array, array.GetEnumerator(), 0, depth - array.Rank, nodes);
            else WriteItems((IEnumerable)value, depth - 1, nodes);
        }

        void WriteScalar(object value)
        {
            if (value is bool flag) text.Append(flag ? "true" : "false");
            else if (value is double real) text.Append(real.ToString("G17", CultureInfo.InvariantCulture));
            else if (value is string || value is char) WriteString(value.ToString());
            else text.Append(Convert.ToString(value, CultureInfo.InvariantCulture));
        }

        /// <summary>By levels, which for a list is in order.</summary>
        void WriteNodes(object root, NodeType type)
        {
            if (type.HasCycle(root))
            {
                text.Append("<cycle>");
                return;
            }
            var places = new List<object> { root };
            int count = 0;
            for (int i = 0; i < places.Count; i++)
            {
                if (places[i] == null) continue;
                count = i + 1;
                foreach (FieldInfo link in type.Links) places.Add(link.GetValue(places[i]));
            }
            WriteItems(places.GetRange(0, count).ConvertAll(node => node == null ? null : type.ValueOf(node)), 0, null);
        }

        void WriteString(string value)
        {
            text.Append('"');
            for (int i = 0; i < value.Length; i++)
            {
                char unit = value[i];
                if (char.IsSurrogatePair(value, i)) text.Append(unit).Append(value[++i]);
                else if (unit == '"' || unit == '\\') text.Append('\\').Append(unit);
                else if (unit < ' ' || char.IsSurrogate(unit)) text.Append("\\u").Append(((int)unit).ToString("x4"));
                else text.Append(unit);
            }
            text.Append('"');
        }

        void WriteItems(IEnumerable items, int depth, NodeType nodes)
        {
            string separator = "";
            text.Append('[');
            foreach (object item in items)
            {
                text.Append(separator);
                Write(item, depth, nodes);
                separator = ",";
            }
            text.Append(']');
        }

        void WriteRectangle(Array array, IEnumerator cells, int level, int depth, NodeType nodes)
        {
            text.Append('[');
            for (int i = 0, count = array.GetLength(level); i < count; i++)
            {
                if (i > 0) text.Append(',');
                if (level < array.Rank - 1) WriteRectangle(array, cells, level + 1, depth, nodes);
                else if (cells.MoveNext()) Write(cells.Current, depth, nodes);
            }
            text.Append(']');
        }
    }
}
