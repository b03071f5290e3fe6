// Calls a C++ solution. It includes nothing, so the solution's globals meet no names but those of its own headers.
// Each argument becomes the type of the parameter that it is passed to, by value or by reference. It is valid C++11.
namespace umpire_driver {

// Defined in runtime.cpp.
typedef const char *Cursor;
extern Cursor cursor;
void expect_argument();
void argument_was_read();
void refuse_narrow(long long value);
void put_raw(const char *json);
void put(long long value);
void put(unsigned long long value);
void put(double value);
void put(const char *bytes, unsigned long size);
void put_nodes(const void *root, int sides, int (*value)(const void *), const void *(*child)(const void *, int));
void hold(const void *object);
bool finish();

// What the driver makes or is given is never destroyed, and must not look like a leak.
template <class Object> Object *held(Object *object) {
  umpire_driver::hold(object);
  return object;
}

template <bool> struct Only {};
template <> struct Only<true> { typedef void Then; };
template <class Type> struct Plain { typedef Type Is; };
template <class Type> struct Plain<const Type> { typedef Type Is; };
template <class Type> Type &some();
// Of several overloads, the viable one of the highest rank is chosen.
template <int Height> struct Rank : Rank<Height - 1> {};
template <> struct Rank<0> {};

template <class Raw> Raw next(Cursor &at) {
  Raw value;
  __builtin_memcpy(&value, at, sizeof value);
  at += sizeof value;
  return value;
}

// Each type of a signature can skip a value, read it into any C++ type that fits, and write it as JSON.
template <class Raw> struct Number {
  static void skip(Cursor &at) { at += sizeof(Raw); }
  template <class To, class = typename Only<!__is_class(To) && (Raw(0.5) == 0 ? sizeof(To) >= sizeof(int) : Raw(2) == 1 || (To(0.5) != 0 && sizeof(To) >= sizeof(Raw))) && To(0.0) == 0>::Then>
  static void read(Cursor &at, To &to) {
    Raw value = next<Raw>(at);
    to = value;
    if (sizeof(To) < sizeof(Raw) && Raw(to) != value) refuse_narrow(value);
  }
  static void write(bool value) { put_raw(value ? "true" : "false"); }
  static void write(int value) { put((long long)value); }
  static void write(unsigned value) { put((long long)value); }
  static void write(long value) { put((long long)value); }
  static void write(long long value) { put(value); }
  static void write(unsigned long value) { put((unsigned long long)value); }
  static void write(unsigned long long value) { put(value); }
  static void write(double value) { put(value); }
  static void write(long double value) { put((double)value); }
};
typedef Number<int> Int;
typedef Number<long long> Long;
typedef Number<double> Double;
typedef Number<bool> Bool;

struct Char {
  static void skip(Cursor &at) { at++; }
  template <class To, class = typename Only<!__is_class(To) && To(65.5) == 65>::Then>
  static void read(Cursor &at, To &to) { to = *at++; }
  static void write(char value) { put(&value, 1); }
};

struct Text {
  static void skip(Cursor &at) {
    int size = next<int>(at);
    at += size;
  }
  template <class To, class = decltype(some<To>().assign(cursor, cursor))> static void read(Cursor &at, To &to) {
    Cursor start = at + sizeof(int);
    skip(at);
    to.assign(start, at);
  }
  static void write(const char *text) { put(text, __builtin_strlen(text)); }
  template <class From> static auto write(const From &text) -> decltype(void(text.size())) { put(text.data(), text.size()); }
};

template <class Element> struct Array {
  static void skip(Cursor &at) {
    for (int rest = next<int>(at); rest > 0; rest--) Element::skip(at);
  }
  template <class To, class = decltype(some<To>().resize(0), Element::read(cursor, some<typename To::value_type>()))>
  static void read(Cursor &at, To &to) {
    to.resize(next<int>(at));
    for (auto place = to.begin(); place != to.end(); ++place) {
      typename To::value_type item;
      Element::read(at, item);
      *place = static_cast<typename To::value_type &&>(item);
    }
  }
  template <class From> static void write(const From &items) {
    put_raw("[");
    for (auto item = items.begin(); item != items.end(); ++item) {
      if (item != items.begin()) put_raw(",");
      Element::write(static_cast<const typename From::value_type &>(*item));
    }
    put_raw("]");
  }
};

// A solution's own node type may have any of these constructors.
template <class Node, class = typename Only<__is_aggregate(Node)>::Then> Node *construct(int, Rank<4>) { return new Node(); }
template <class Node> auto construct(int value, Rank<3>) -> decltype(new Node(value)) { return new Node(value); }
template <class Node> auto construct(int value, Rank<2>) -> decltype(new Node(value, nullptr)) { return new Node(value, nullptr); }
template <class Node> auto construct(int value, Rank<1>) -> decltype(new Node(value, nullptr, nullptr)) { return new Node(value, nullptr, nullptr); }
template <class Node> Node *construct(int, Rank<0>) { return new Node(); }

template <class Taken> typename Plain<Taken>::Is *read_node(Cursor &at) {
  int value = next<int>(at);
  auto *node = umpire_driver::held(construct<typename Plain<Taken>::Is>(value, Rank<4>()));
  node->val = value;
  return node;
}

template <class Node> int value_of(const void *node) { return static_cast<const Node *>(node)->val; }

struct List {
  static void skip(Cursor &at) { Array<Int>::skip(at); }
  template <class Node, class = decltype(some<Node>().next)> static void read(Cursor &at, Node *&to) {
    typename Plain<Node>::Is *head = nullptr, **link = &head;
    for (int rest = next<int>(at); rest > 0; rest--) link = &(*link = read_node<Node>(at))->next;
    *link = nullptr;
    to = head;
  }
  template <class Node> static const void *child(const void *node, int) { return static_cast<const Node *>(node)->next; }
  template <class Node> static void write(const Node *head) { put_nodes(head, 1, value_of<Node>, child<Node>); }
};

struct Tree {
  enum { PLACE_SIZE = 1 + sizeof(int) };
  static void skip(Cursor &at) {
    unsigned long places = next<int>(at);
    at += places * PLACE_SIZE;
  }
  template <class Node, class = decltype(some<Node>().left)> static void read(Cursor &at, Node *&to) {
    typedef typename Plain<Node>::Is *Link;
    int places = next<int>(at);
    Link root = nullptr, **links = new Link *[2 * places + 1], **last = links;
    *last = &root;
    for (int place = 0; place < places; place++) {
      if (!*at++) {
        Int::skip(at);
        continue;
      }
      Link node = *links[place] = read_node<Node>(at);
      *(*++last = &node->left) = nullptr;
      *(*++last = &node->right) = nullptr;
    }
    delete[] links;
    to = root;
  }
  template <class Node> static const void *child(const void *node, int side) {
    return side ? static_cast<const Node *>(node)->right : static_cast<const Node *>(node)->left;
  }
  template <class Node> static void write(const Node *root) { put_nodes(root, 2, value_of<Node>, child<Node>); }
};

// It keeps its place in the input, since a call converts its arguments in any order.
template <class Wire> struct Place {
  Cursor start;
  Place() : start(cursor) {
    Wire::skip(cursor);
    expect_argument();
  }
  template <class To> To &read() const {
    To *kept = umpire_driver::held(new To());
    Cursor at = start;
    Wire::read(at, *kept);
    argument_was_read();
    return *kept;
  }
};

template <class Wire, class To> using Fits = decltype(Wire::read(cursor, some<typename Plain<To>::Is>()));

// It is moved into a parameter that is no reference.
template <class Wire> struct Argument : Place<Wire> {
  template <class To, class = Fits<Wire, To>> operator To &() const & { return this->template read<typename Plain<To>::Is>(); }
  template <class To, class = Fits<Wire, To>> operator To &&() && { return static_cast<To &&>(this->template read<typename Plain<To>::Is>()); }
  Argument &&passed() { return static_cast<Argument &&>(*this); }
};

// The argument that is judged after the call.
template <class Wire> struct Changed : Place<Wire> {
  const void *kept;
  void (*writer)(const void *);
  template <class To> static void write_as(const void *value) { Wire::write(*static_cast<const To *>(value)); }
  template <class To, class = Fits<Wire, To>> operator To &() {
    To &value = this->template read<typename Plain<To>::Is>();
    kept = &value;
    writer = write_as<To>;
    return value;
  }
  Changed &passed() { return *this; }
  void write() { writer(kept); }
};

} // namespace umpire_driver
