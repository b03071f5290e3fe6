using System;
using System.Collections;
using System.Globalization;
using System.Text;

namespace Umpire
{
    /// <summary>Writes a return value, whatever culture the solution has set.</summary>
    class Json
    {
        readonly StringBuilder text = new StringBuilder();

        public static string Of(object value)
        {
            var json = new Json();
            json.Write(value);
            return json.text.ToString();
        }

        void Write(object value)
        {
            if (value == null) text.Append("null");
            else if (value is bool flag) text.Append(flag ? "true" : "false");
            else if (value is double real) text.Append(real.ToString("G17", CultureInfo.InvariantCulture));
            else if (value is string words) WriteString(words);
            else if (value is Array array && array.Rank > 1) WriteRectangle(array, array.GetEnumerator(), 0);
            else if (value is IEnumerable items) WriteItems(items);
            else text.Append(Convert.ToString(value, CultureInfo.InvariantCulture));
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

        void WriteItems(IEnumerable items)
        {
            string separator = "";
            text.Append('[');
            foreach (object item in items)
            {
                text.Append(separator);
                Write(item);
                separator = ",";
            }
            text.Append(']');
        }

        void WriteRectangle(Array array, IEnumerator cells, int level)
        {
            text.Append('[');
            for (int i = 0, count = array.GetLength(level); i < count; i++)
            {
                if (i > 0) text.Append(',');
                if (level < array.Rank - 1) WriteRectangle(array, cells, level + 1);
                else if (cells.MoveNext()) Write(cells.Current);
            }
            text.Append(']');
        }
    }
}
