package umpire;

import java.lang.reflect.Array;

/** Writes a function's return value. */
final class Json {
    private final StringBuilder text = new StringBuilder();

    static String of(Object value) {
        Json json = new Json();
        json.add(value);
        return json.text.toString();
    }

    private void add(Object value) {
        if (value instanceof Double || value instanceof Float) {
            addReal(((Number) value).doubleValue());
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            text.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            addString(value.toString());
        } else if (value.getClass().isArray()) {
            text.append('[');
            for (int i = 0, count = Array.getLength(value); i < count; i++) {
                if (i > 0) text.append(',');
                add(value instanceof int[] ints ? (Object) ints[i] : Array.get(value, i));
            }
            text.append(']');
        } else if (value instanceof Iterable<?> items) {
            int start = text.append('[').length();
            for (Object item : items) {
                if (text.length() > start) text.append(',');
                add(item);
            }
            text.append(']');
        } else {
            text.append('<').append(value.getClass().getSimpleName()).append('>');
        }
    }

    private void addReal(double value) {
        if (Double.isFinite(value)) text.append(value);
        else text.append(Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf");
    }

    private void addString(String value) {
        text.append('"');
        for (char unit : value.toCharArray()) {
            if (unit == '"' || unit == '\\') {
                text.append('\\').append(unit);
            } else if (unit < ' ' || Character.isSurrogate(unit)) {
                // A lone surrogate has no UTF-8, and would turn into a question mark.
                text.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
            } else {
                text.append(unit);
            }
        }
        text.append('"');
    }
}
