#include <concepts>
#include <ranges>

#include <nlohmann/json.hpp>

#include "fray/protocol/detail/request_fields.hpp"
#include "fray/protocol/requests.hpp"
#include "fray/support/json_writer.hpp"

namespace fray::protocol {
namespace {

class RequestWriter {
 public:
  explicit RequestWriter(JsonWriter& out) : out_(out) {}

  void operator()(std::string_view name, const auto& value) {
    out_.key(name);
    write(value);
  }

  template <class Value>
  void operator()(std::string_view name, const std::optional<Value>& value) {
    if (value) (*this)(name, *value);
  }

 private:
  void write(const std::string& text) { out_.value(text); }
  void write(const Seed& seed) { out_.value(seed.text); }
  // Parsed, since it may span lines.
  void write(const Setup& setup) { out_.raw(nlohmann::json::parse(setup.json).dump()); }

  template <class Value>
  void write(const Value& value) {
    if constexpr (std::integral<Value>) {
      out_.value(value);
    } else if constexpr (std::ranges::range<Value>) {
      out_.array(value, [this](const auto& item) { this->write(item); });
    } else {
      out_.object([&] { detail::RequestFields<Value>::list(*this, value); });
    }
  }

  JsonWriter& out_;
};

}  // namespace

std::string write_request(const Request& request, std::int64_t id) {
  std::string line;
  JsonWriter out(line);
  RequestWriter field(out);
  out.line([&] {
    std::visit(
        [&]<class Kind>(const Kind& which) {
          out.field("type", Kind::type);
          out.field("id", id);
          detail::RequestFields<Kind>::list(field, which);
        },
        request);
  });
  return line;
}

}  // namespace fray::protocol
