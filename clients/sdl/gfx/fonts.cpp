#include "fray/gfx/fonts.hpp"

#include <array>
#include <cstring>
#include <map>
#include <stdexcept>

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <hb.h>

#include "fray/gfx/handle.hpp"

namespace fray::sdl {
namespace {

using Pattern = Handle<FcPattern, FcPatternDestroy>;
using FontSet = Handle<FcFontSet, FcFontSetDestroy>;
using Surface = Handle<SDL_Surface, SDL_FreeSurface>;

// So that a line without spaces can still be wrapped, and every piece fits the atlas.
constexpr int longest_piece_characters = 24;
constexpr char32_t replacement = 0xfffd;

struct Character {
  char32_t code;
  std::size_t bytes;
};

Character first_character(std::string_view text) {
  FcChar32 code = 0;
  const int bytes = FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()), &code, static_cast<int>(text.size()));
  if (bytes <= 0) return {replacement, 1};
  const bool is_control = code < U' ' || (code >= 0x7f && code < 0xa0);
  return {is_control ? replacement : code, static_cast<std::size_t>(bytes)};
}

hb_script_t script_of(char32_t code) { return hb_unicode_script(hb_unicode_funcs_get_default(), code); }
bool runs_leftwards(hb_script_t script) { return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL; }

bool joins_previous(char32_t code) {
  const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
  return script_of(code) == HB_SCRIPT_INHERITED || category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK;
}

FontSet fonts_like(const std::string& family, const char* generic, int weight) {
  const Pattern pattern(FcPatternCreate());
  if (!family.empty()) FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family.c_str()));
  FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(generic));
  FcPatternAddInteger(pattern.get(), FC_WEIGHT, weight);
  FcPatternAddBool(pattern.get(), FC_SCALABLE, FcTrue);
  FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
  FcDefaultSubstitute(pattern.get());
  FcResult result{};
  FontSet sorted(FcFontSort(nullptr, pattern.get(), /*trim=*/FcTrue, nullptr, &result));
  if (!sorted || sorted->nfont == 0) {
    throw std::runtime_error("no font is installed; add one, such as the package fonts-dejavu-core");
  }
  return sorted;
}

bool has_character(const FcPattern* font, char32_t code) {
  FcCharSet* characters = nullptr;
  return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
         FcCharSetHasChar(characters, code) == FcTrue;
}

Lettering cut_to_ink(SDL_Surface& rendered, int ascent) {
  const Surface surface(SDL_ConvertSurfaceFormat(&rendered, SDL_PIXELFORMAT_RGBA32, 0));
  if (!surface) return {};
  const auto row = [&](int y) {
    return reinterpret_cast<const Color*>(static_cast<const char*>(surface->pixels) +
                                          (std::ptrdiff_t{y} * surface->pitch));
  };
  int left = surface->w;
  int top = surface->h;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < surface->h; ++y) {
    for (int x = 0; x < surface->w; ++x) {
      if (row(y)[x].alpha == 0) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  Lettering ink{
      {std::max(right - left, 0), std::max(bottom - top, 0)}, {real(left), real(top - ascent)}, real(surface->w)};
  for (int y = top; y < bottom; ++y) ink.image.pixels.insert(ink.image.pixels.end(), row(y) + left, row(y) + right);
  return ink;
}

}  // namespace

struct Fonts::Library {
  struct Started {
    Started() { check(TTF_Init(), "cannot start the font library"); }
    Started(const Started&) = delete;
    Started& operator=(const Started&) = delete;
    ~Started() { TTF_Quit(); }
  };

  const FcPattern* font_for(char32_t code, Face face) const {
    const FcFontSet& set = *sorted[static_cast<int>(face)];
    for (int index = 0; index < set.nfont; ++index) {
      if (has_character(set.fonts[index], code)) return set.fonts[index];
    }
    return set.fonts[0];
  }

  // Null if the file cannot be used.
  TTF_Font* open(const FcPattern* font) {
    const auto [place, is_new] = opened.try_emplace(font);
    FcChar8* file = nullptr;
    if (is_new && FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch) {
      int index = 0;
      FcPatternGetInteger(font, FC_INDEX, 0, &index);
      place->second.reset(TTF_OpenFontIndex(reinterpret_cast<const char*>(file), 16, index));
      if (place->second) TTF_SetFontHinting(place->second.get(), TTF_HINTING_LIGHT);
    }
    return place->second.get();
  }

  Started started;
  std::array<FontSet, 3> sorted;
  std::map<const FcPattern*, Handle<TTF_Font, TTF_CloseFont>> opened;
};

Fonts::Fonts(const std::string& family) : library_(std::make_unique<Library>()) {
  library_->sorted = {fonts_like(family, "sans-serif", FC_WEIGHT_REGULAR),
                      fonts_like(family, "sans-serif", FC_WEIGHT_BOLD), fonts_like("", "monospace", FC_WEIGHT_BOLD)};
  if (library_->open(library_->font_for(U'a', Face::regular)) == nullptr) check(-1, "cannot open the system's font");
}

Fonts::~Fonts() = default;

std::string_view Fonts::first_piece(std::string_view text, Face face) {
  if (text.empty()) return text;
  const Character first = first_character(text);
  if (first.code == U' ' || first.code == replacement) return text.substr(0, first.bytes);
  const FcPattern* font = library_->font_for(first.code, face);
  const hb_script_t script = script_of(first.code);
  std::size_t end = first.bytes;
  for (int count = 1; end < text.size() && count < 2 * longest_piece_characters; ++count) {
    // A space stays within a phrase whose words must be put in order from the right.
    const std::size_t gap = runs_leftwards(script) && text[end] == ' ' && end + 1 < text.size() ? 1 : 0;
    const Character next = first_character(text.substr(end + gap));
    const bool goes_on = next.code != U' ' && next.code != replacement && script_of(next.code) == script &&
                         (count < longest_piece_characters || runs_leftwards(script)) &&
                         library_->font_for(next.code, face) == font;
    if (!goes_on && !joins_previous(next.code)) break;
    end += gap + next.bytes;
  }
  return text.substr(0, end);
}

Lettering Fonts::render(std::string_view piece, Face face, int pixels) {
  const char32_t first = first_character(piece).code;
  TTF_Font* font = library_->open(library_->font_for(first, face));
  if (font == nullptr || TTF_SetFontSize(font, pixels) != 0) return {};
  std::array<char, 5> script{};
  hb_tag_to_string(hb_script_to_iso15924_tag(script_of(first)), script.data());
  TTF_SetFontScriptName(font, script.data());
  TTF_SetFontDirection(font, runs_leftwards(script_of(first)) ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
  const std::string text(first == replacement ? "\ufffd" : piece);
  const Surface surface(TTF_RenderUTF8_Blended(font, text.c_str(), {255, 255, 255, 255}));
  if (!surface) return {};
  Lettering lettering = cut_to_ink(*surface, TTF_FontAscent(font));
  if (const int height = TTF_FontHeight(font); height > 2 * pixels) {
    lettering.zoom = 1.2F * real(pixels) / real(height);
    lettering.offset = lettering.offset * lettering.zoom;
    lettering.advance *= lettering.zoom;
  }
  return lettering;
}

}  // namespace fray::sdl
