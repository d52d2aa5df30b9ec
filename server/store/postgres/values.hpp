#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct pg_result;

// Values to and from PostgreSQL, in its binary format.
namespace fray::store::postgres {

// Kept as they are, in a `bytea`.
struct Bytes {
  std::string_view content;
};

// To be found by, in a `text`. What that cannot hold is escaped.
struct Name {
  std::string_view content;
};

struct Parameter {
  unsigned type = 0;
  std::string bytes;
};

Parameter encode(std::int64_t number);
Parameter encode(Bytes bytes);
Parameter encode(Name name);

// An array: one field of many rows, which `unnest` turns into a table.
template <class Value>
class Column {
 public:
  void add(Value value);
  Parameter encoded() const;

 private:
  std::int64_t count_ = 0;
  std::string elements_;
};

extern template class Column<std::int64_t>;
extern template class Column<Bytes>;
extern template class Column<Name>;
using Numbers = Column<std::int64_t>;
using Names = Column<Name>;

template <class Value>
Parameter encode(const Column<Value>& column) {
  return column.encoded();
}

class Rows {
 public:
  explicit Rows(pg_result* result);

  bool next();
  // Of any integer or a boolean. Null gives 0, or an empty text.
  std::int64_t number(int column) const;
  std::string text(int column) const;

 private:
  std::unique_ptr<pg_result, void (*)(pg_result*)> result_;
  int row_ = -1;
};

}  // namespace fray::store::postgres
