#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>

namespace fray {

// Appends JSON straight to a string. Building a document per viewer would cost more than the rules do.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_(out) {}

  // `name` is written as it is, so it must be a literal; a key from outside goes through `text_key`.
  JsonWriter& key(std::string_view name) {
    separate();
    out_ += '"';
    out_ += name;
    out_ += "\":";
    after_value_ = false;
    return *this;
  }

  JsonWriter& text_key(std::string_view name) {
    value(name);
    out_ += ':';
    after_value_ = false;
    return *this;
  }

  void raw(std::string_view json) {
    separate();
    out_ += json;
  }

  void value(std::string_view text);
  void value(std::nullopt_t) { raw("null"); }

  template <std::integral Number>
  void value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      raw(number ? "true" : "false");
    } else {
      std::array<char, 24> digits;
      raw({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
    }
  }

  void field(std::string_view name, const auto& content) { key(name).value(content); }

  void object(std::invocable auto&& write_fields) { nest('{', write_fields, '}'); }
  void array(std::invocable auto&& write_items) { nest('[', write_items, ']'); }

  void array(const auto& items, auto&& write_item) {
    array([&] {
      for (const auto& item : items) write_item(item);
    });
  }

  // One whole line of JSON Lines.
  void line(std::invocable auto&& write_fields) {
    object(write_fields);
    out_ += '\n';
    after_value_ = false;
  }

 private:
  void separate() {
    if (after_value_) out_ += ',';
    after_value_ = true;
  }

  void nest(char open, auto&& write_inside, char close) {
    separate();
    out_ += open;
    after_value_ = false;
    write_inside();
    out_ += close;
    after_value_ = true;
  }

  std::string& out_;
  bool after_value_ = false;
};

}  // namespace fray
