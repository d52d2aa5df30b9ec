#include "fray/support/json_writer.hpp"

#include <algorithm>
#include <charconv>

#include <nlohmann/json.hpp>

namespace fray {
namespace {

constexpr std::size_t longest_drafted_bytes = 1024;
constexpr std::size_t longest_number_bytes = 21;

constexpr auto is_plain = [] {
  std::array<bool, 256> plain{};
  for (int c = ' '; c <= '~'; ++c) plain[c] = c != '"' && c != '\\';
  return plain;
}();

}  // namespace

JsonWriter& JsonWriter::text_key(std::string_view name) {
  value(name);
  *room_for(1) = ':';
  ++end_;
  after_value_ = false;
  return *this;
}

void JsonWriter::raw(std::string_view json) {
  if (json.size() <= longest_drafted_bytes)
    return end_value(std::copy_n(json.data(), json.size(), begin_value(json.size())));
  end_ = begin_value(0);
  flush();
  out_ += json;
  end_value(end_);
}

void JsonWriter::value(std::string_view text) {
  if (text.size() > longest_drafted_bytes) return write_escaped(text);
  char* at = begin_value(text.size() + 2);
  *at++ = '"';
  for (const char c : text) {
    if (!is_plain[static_cast<unsigned char>(c)]) return write_escaped(text);
    *at++ = c;
  }
  *at++ = '"';
  end_value(at);
}

[[gnu::noinline]] void JsonWriter::write_escaped(std::string_view text) {
  raw(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

// Most numbers are cells and ids, and a branch on their length is a coin toss.
void JsonWriter::write_two_digits(unsigned number) {
  char* at = begin_value(2);
  *at = static_cast<char>('0' + (number / 10));
  at += number >= 10 ? 1 : 0;
  *at = static_cast<char>('0' + (number % 10));
  end_value(at + 1);
}

void JsonWriter::write_number(bool is_negative, std::uint64_t size) {
  char* at = begin_value(longest_number_bytes);
  if (is_negative) *at++ = '-';
  end_value(std::to_chars(at, at + longest_number_bytes - 1, size).ptr);
}

[[gnu::noinline]] void JsonWriter::flush() {
  out_.append(draft_.data(), end_ - draft_.data());
  end_ = draft_.data();
}

}  // namespace fray
