#pragma once

#include <concepts>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <variant>

#include "fray/engine/codec/state_fields.hpp"
#include "fray/engine/model/bytes.hpp"

namespace fray::engine {

// The encoding of saves and digests. A struct is each field that differs from its default, as a tag and a value, and
// then a 0. A list has its length first, and a variant its index. Enums, teams and content go by name.
class Encoder {
 public:
  enum class For : std::uint8_t { digest, save };

  Encoder(ByteWriter& out, const Scenario& scenario, For purpose = For::digest)
      : out_(out), scenario_(scenario), purpose_(purpose) {}

  // A tag is a number, or the name of an event's field.
  template <class Value>
  [[gnu::always_inline]] void operator()(auto tag, const Value& value) {
    if constexpr (Tagged<const Value, Encoder>) {
      put_unless_empty(tag, value);
    } else if (!is_default(value)) {
      put_field(tag, value);
    }
  }

  template <class Value>
  void operator()(int tag, const Value& value, const Value& usual) {
    if (value != usual) put_field(tag, value);
  }

  void operator()(auto /*tag*/, Wording /*wording*/) {}
  void operator()(auto /*tag*/, Explanation /*explanation*/) {}
  void operator()(auto tag, Titled titled) { (*this)(tag, titled.what); }

  void only_in_saves(int tag, const auto& value) {
    if (purpose_ == For::save) (*this)(tag, value);
  }

  // Each alternative has a tag of its own, from this one on.
  template <class... Kinds>
  void any_of(int first_tag, const std::variant<Kinds...>& value) {
    if (value == std::variant<Kinds...>()) return;
    put(first_tag + static_cast<int>(value.index()));
    std::visit([this](const auto& kind) { this->put(kind); }, value);
  }

  template <class Value>
  void operator()(auto tag, const Only<Value>& field) {
    (*this)(tag, field.value);
  }

  void named(int tag, const Definition* definition, auto /*catalog*/) { (*this)(tag, definition); }
  void named_or_null(int tag, const Definition* definition, auto /*catalog*/) { (*this)(tag, definition); }

  // A struct whose fields `list` gives to this encoder.
  void put_struct(auto&& list) {
    list();
    out_.put_number(0);
  }

  template <class Value>
  void put(const Value& value) {
    if constexpr (Tagged<const Value, Encoder>) {
      put_struct([&] { list_tagged(*this, value); });
    } else if constexpr (Pair<Value>) {
      const auto [first, second] = value;
      out_.put_numbers(std::int64_t{first}, std::int64_t{second});
    } else if constexpr (std::is_pointer_v<Value>) {
      out_.put_text(value->name);
    } else if constexpr (NamedEnum<Value>) {
      out_.put_text(name_of(value));
    } else if constexpr (std::is_enum_v<Value>) {
      put(number_of(value));
    } else {
      put(value.size());
      for (const auto& item : value) put(item);
    }
  }

  [[gnu::always_inline]] void put(const std::string_view& text) { out_.put_text(text); }
  [[gnu::always_inline]] void put(const char* name) { out_.put_text(name); }
  void put(const std::string& text) { out_.put_text(text); }

  template <std::integral Number>
  [[gnu::always_inline]] void put(const Number& number) {
    out_.put_number(static_cast<std::int64_t>(number));
  }

 private:
  template <class Value>
  [[gnu::always_inline]] static bool is_default(const Value& value) {
    if constexpr (std::ranges::range<Value>) {
      return value.empty();
    } else if constexpr (requires { value.has_value(); }) {
      return !value.has_value();
    } else if constexpr (std::is_scalar_v<Value> || Pair<Value>) {
      return value == Value{};
    } else {
      return false;
    }
  }

  template <class Tag, class Value>
  void put_field(Tag tag, const Value& value) {
    if constexpr (std::integral<Tag> && std::integral<Value>) {
      out_.put_numbers(std::int64_t{tag}, static_cast<std::int64_t>(value));
    } else if constexpr (std::integral<Tag> && Pair<Value>) {
      const auto [first, second] = value;
      out_.put_numbers(std::int64_t{tag}, std::int64_t{first}, std::int64_t{second});
    } else {
      put(tag);
      put(value);
    }
  }

  void put_unless_empty(auto tag, const auto& value) {
    const std::size_t before = out_.size();
    put(tag);
    const std::size_t first_field = out_.size();
    put(value);
    if (out_.size() == first_field + 1) out_.keep_first(before);
  }

  void put(Team team) { out_.put_text(scenario_.teams.at(number_of(team))); }
  void put(const Only<EntityId>& id) { put(id.value); }

  void put(const Ledger& ledger) {
    put_struct([&] {
      (*this)(1, ledger.opening());
      (*this)(2, ledger.factors());
      (*this)(3, ledger.invincible());
    });
  }

  // Its tag says that it has a value.
  template <class Value>
  void put(const std::optional<Value>& value) {
    put(*value);
  }

  template <class... Kinds>
  void put(const std::variant<Kinds...>& value) {
    put(value.index());
    // Unlike `std::visit`, this can be inlined.
    ((std::holds_alternative<Kinds>(value) ? put(*std::get_if<Kinds>(&value)) : void()), ...);
  }

  ByteWriter& out_;
  const Scenario& scenario_;
  For purpose_;
};

}  // namespace fray::engine
