// Calls a C++ solution. It includes nothing, so the solution's globals meet no names but those of its own headers.
// The types come from the function itself, which may take them by value or by reference.
namespace umpire_driver {

// Defined in runtime.cpp.
const char *take(unsigned long size);
void put_mark(char mark);
void put(long long value);
void put(unsigned long long value);
void put(double value);
void put(bool value);
void put(const char *bytes, unsigned long size);
void hold(void *object);
bool finish();

// What the driver makes is never destroyed, and must not look like a leak.
template <class Object> Object *make() {
  auto *object = new Object();
  umpire_driver::hold(object);
  return object;
}

template <class Raw> Raw next() {
  Raw value;
  __builtin_memcpy(&value, take(sizeof value), sizeof value);
  return value;
}

template <class Raw> struct Number {
  template <class To> static void read(To &to) {
    static_assert(sizeof(To) >= sizeof(Raw) && (Raw(0.5) == 0 || Raw(2) == 1 || To(0.5) != 0), "too narrow");
    to = next<Raw>();
  }
};
typedef Number<int> Int;
typedef Number<long long> Long;
typedef Number<double> Double;
typedef Number<bool> Bool;

struct Text {
  template <class To> static void read(To &to) {
    int size = next<int>();
    const char *bytes = take(size);
    to.assign(bytes, bytes + size);
  }
};

template <class Element> struct Array {
  template <class To> static void read(To &to) {
    to.resize(next<int>());
    for (unsigned long at = 0; at < to.size(); at++) {
      typename To::value_type item;
      Element::read(item);
      to[at] = static_cast<typename To::value_type &&>(item);
    }
  }
};

struct Json {
  static void write(bool value, int) { put(value); }
  static void write(int value, int) { put((long long)value); }
  static void write(unsigned value, int) { put((long long)value); }
  static void write(long value, int) { put((long long)value); }
  static void write(long long value, int) { put(value); }
  static void write(unsigned long value, int) { put((unsigned long long)value); }
  static void write(unsigned long long value, int) { put(value); }
  static void write(double value, int) { put(value); }
  static void write(long double value, int) { put((double)value); }
  static void write(const char *text, int) { put(text, __builtin_strlen(text)); }
  template <class From> static auto write(const From &text, int) -> decltype(void(text.substr(0))) { put(text.data(), text.size()); }
  template <class From> static auto write(const From &items, long) -> decltype(void(items.begin())) {
    put_mark('[');
    for (auto item = items.begin(); item != items.end(); ++item) {
      if (item != items.begin()) put_mark(',');
      write(static_cast<const typename From::value_type &>(*item), 0);
    }
    put_mark(']');
  }
};

// Where an argument is kept, and how it is handed over: moved, unless the function takes a reference.
template <class Taken> struct Slot { typedef Taken Kept; typedef Taken &&Passed; };
template <class Taken> struct Slot<Taken &> { typedef Taken Kept; typedef Taken &Passed; };
template <class Taken> struct Slot<const Taken &> : Slot<Taken &> {};
template <class Taken> struct Slot<Taken &&> : Slot<Taken> {};

template <class Wire, class Taken> typename Slot<Taken>::Passed argument() {
  auto *kept = make<typename Slot<Taken>::Kept>();
  Wire::read(*kept);
  return static_cast<typename Slot<Taken>::Passed>(*kept);
}

// Braces make the arguments be read from left to right.
struct InOrder {
  template <class Function, class... Values> InOrder(Function function, Values &&...values) {
    Json::write(function(static_cast<Values &&>(values)...), 0);
  }
  template <class Owner, class Method, class... Values> InOrder(Method Owner::*method, Values &&...values) {
    Json::write((make<Owner>()->*method)(static_cast<Values &&>(values)...), 0);
  }
};

template <class... Wire> struct Call {
  template <class Result, class... Taken> static bool run(Result (*function)(Taken...)) {
    return InOrder{function, argument<Wire, Taken>()...}, finish();
  }
  template <class Result, class Owner, class... Taken> static bool run(Result (Owner::*method)(Taken...)) {
    return InOrder{method, argument<Wire, Taken>()...}, finish();
  }
  template <class Result, class Owner, class... Taken> static bool run(Result (Owner::*method)(Taken...) const) {
    return InOrder{method, argument<Wire, Taken>()...}, finish();
  }
};

} // namespace umpire_driver
