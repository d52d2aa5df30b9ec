#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace fray {

// Appends JSON to a string, which has it once the outermost value is complete. Building a document per viewer would
// cost more than the rules do.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_(out) {}
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;

  // `name` is written as it is, so it must be a literal; a key from outside goes through `text_key`. Where this is
  // inlined the name's length is known, and copying it takes a few instructions and no call.
  [[gnu::always_inline]] JsonWriter& key(std::string_view name) {
    char* at = begin_value(name.size() + 3);
    *at++ = '"';
    std::memcpy(at, name.data(), name.size());
    at += name.size();
    *at++ = '"';
    *at++ = ':';
    end_ = at;
    after_value_ = false;
    return *this;
  }

  JsonWriter& text_key(std::string_view name);

  // Text that needs no escapes and is short, such as the name of an event or of an enum's value.
  [[gnu::always_inline]] void word(std::string_view text) {
    char* at = begin_value(text.size() + 2);
    *at++ = '"';
    std::memcpy(at, text.data(), text.size());
    at += text.size();
    *at++ = '"';
    end_value(at);
  }

  void raw(std::string_view json);
  void value(std::string_view text);
  void value(std::nullopt_t) { raw("null"); }

  template <std::integral Number>
  void value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      raw(number ? "true" : "false");
    } else if (static_cast<std::uint64_t>(number) < 100) {
      write_two_digits(static_cast<unsigned>(number));
    } else if constexpr (std::signed_integral<Number>) {
      write_number(number < 0, number < 0 ? -static_cast<std::uint64_t>(number) : number);
    } else {
      write_number(false, number);
    }
  }

  [[gnu::always_inline]] void field(std::string_view name, const auto& content) { key(name).value(content); }

  void object(std::invocable auto&& write_fields) { nest('{', write_fields, "}"); }
  void array(std::invocable auto&& write_items) { nest('[', write_items, "]"); }

  void array(const auto& items, auto&& write_item) {
    array([&] {
      for (const auto& item : items) write_item(item);
    });
  }

  // One whole line of JSON Lines.
  void line(std::invocable auto&& write_fields) {
    nest('{', write_fields, "}\n");
    after_value_ = false;
  }

 private:
  // Where that many bytes fit. They must be far fewer than the draft holds.
  [[gnu::always_inline]] char* room_for(std::size_t bytes) {
    if (static_cast<std::size_t>(draft_.data() + draft_.size() - end_) < bytes) [[unlikely]]
      flush();
    return end_;
  }

  [[gnu::always_inline]] char* begin_value(std::size_t bytes) {
    char* at = room_for(bytes + 1);
    *at = ',';
    return at + static_cast<int>(after_value_);
  }

  [[gnu::always_inline]] void end_value(char* end) {
    end_ = end;
    after_value_ = true;
    if (depth_ == 0) [[unlikely]]
      flush();
  }

  [[gnu::always_inline]] void nest(char open, auto&& write_inside, std::string_view close) {
    char* at = begin_value(1);
    *at = open;
    end_ = at + 1;
    after_value_ = false;
    ++depth_;
    write_inside();
    --depth_;
    at = room_for(close.size());
    std::memcpy(at, close.data(), close.size());
    end_value(at + close.size());
  }

  void write_escaped(std::string_view text);
  // Or one.
  void write_two_digits(unsigned number);
  void write_number(bool is_negative, std::uint64_t size);
  void flush();

  std::string& out_;
  // Growing a string a few bytes at a time is several times slower.
  std::array<char, 2048> draft_;
  char* end_ = draft_.data();
  int depth_ = 0;
  bool after_value_ = false;
};

}  // namespace fray
