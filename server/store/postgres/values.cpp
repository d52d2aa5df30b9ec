#include "fray/store/postgres/values.hpp"

#include <libpq-fe.h>

#include "fray/support/text.hpp"

namespace fray::store::postgres {
namespace {

// From PostgreSQL's catalogue, in which they never change.
struct Type {
  Oid single;
  Oid array;
};
constexpr Type type_of(std::int64_t /*number*/) { return {20, 1016}; }
constexpr Type type_of(Bytes /*bytes*/) { return {17, 1001}; }
constexpr Type type_of(Name /*name*/) { return {25, 1009}; }

void append_big_endian(std::string& out, std::int64_t number, int bytes) {
  for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) out += static_cast<char>(number >> shift);
}

}  // namespace

Parameter encode(std::int64_t number) {
  Parameter parameter{type_of(number).single};
  append_big_endian(parameter.bytes, number, 8);
  return parameter;
}

Parameter encode(Bytes bytes) { return {type_of(bytes).single, std::string(bytes.content)}; }
Parameter encode(Name name) { return {type_of(name).single, printable(name.content)}; }

template <class Value>
void Column<Value>::add(Value value) {
  const std::string bytes = encode(value).bytes;
  append_big_endian(elements_, std::ssize(bytes), 4);
  elements_ += bytes;
  ++count_;
}

template <class Value>
Parameter Column<Value>::encoded() const {
  constexpr Type type = type_of(Value{});
  constexpr std::int64_t dimensions = 1;
  constexpr std::int64_t has_nulls = 0;
  constexpr std::int64_t first_index = 1;
  Parameter parameter{type.array};
  for (const std::int64_t field : {dimensions, has_nulls, std::int64_t{type.single}, count_, first_index}) {
    append_big_endian(parameter.bytes, field, 4);
  }
  parameter.bytes += elements_;
  return parameter;
}

template class Column<std::int64_t>;
template class Column<Bytes>;
template class Column<Name>;

Rows::Rows(PGresult* result) : result_(result, PQclear) {}

bool Rows::next() { return ++row_ < PQntuples(result_.get()); }

std::int64_t Rows::number(int column) const {
  std::uint64_t number = 0;
  for (const unsigned char byte : text(column)) number = number << 8 | byte;
  return static_cast<std::int64_t>(number);
}

std::string Rows::text(int column) const {
  return {PQgetvalue(result_.get(), row_, column), static_cast<std::size_t>(PQgetlength(result_.get(), row_, column))};
}

}  // namespace fray::store::postgres
