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

std::string escaped(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

JsonWriter& JsonWriter::text_key(std::string_view name) {
  value(name);
  *room_for(1) = ':';
  ++end_;
  after_value_ = false;
  return *this;
}

void JsonWriter::raw(std::string_view json) {
  if (json.size() <= longest_drafted_bytes) return end_value(std::ranges::copy(json, begin_value(json.size())).out);
  end_ = begin_value(0);
  flush();
  out_ += json;
  end_value(end_);
}

void JsonWriter::value(std::string_view text) {
  if (text.size() > longest_drafted_bytes) return raw(escaped(text));
  char* at = begin_value(text.size() + 2);
  *at++ = '"';
  bool all_plain = true;
  for (const char c : text) {
    all_plain &= is_plain[static_cast<unsigned char>(c)];
    *at++ = c;
  }
  if (!all_plain) return raw(escaped(text));
  *at++ = '"';
  end_value(at);
}

void JsonWriter::write_number(bool is_negative, std::uint64_t size) {
  char* at = begin_value(longest_number_bytes);
  if (is_negative) *at++ = '-';
  if (size >= 100) return end_value(std::to_chars(at, at + longest_number_bytes - 1, size).ptr);
  // Most numbers are cells and ids, and a branch on their length is a coin toss.
  *at = static_cast<char>('0' + (size / 10));
  at += size >= 10 ? 1 : 0;
  *at = static_cast<char>('0' + (size % 10));
  end_value(at + 1);
}

void JsonWriter::flush() {
  out_.append(draft_.data(), end_ - draft_.data());
  end_ = draft_.data();
}

}  // namespace fray
