// A parsed translation unit, and the places in its files.
#pragma once

#include <cctype>

#include "libclang.hpp"
#include "output.hpp"

/** Where the fixture is in the file system that the compiler is shown. */
constexpr std::string_view kRoot = "/fixture/";

inline std::string take(String given) {
  const char* chars = clang_getCString(given);
  std::string text = chars != nullptr ? chars : "";
  clang_disposeString(given);
  return text;
}

inline bool isWordSign(char sign) {
  const auto byte = static_cast<unsigned char>(sign);
  return std::isalnum(byte) != 0 || sign == '_' || sign == '$' || byte > 127;
}

/** The word that a name starts with, such as `Box` in `Box<T>`, or `~Box`. */
inline std::string_view firstWord(std::string_view name) {
  size_t end = !name.empty() && name[0] == '~' ? 1 : 0;
  while (end < name.size() && isWordSign(name[end])) end++;
  return name.substr(0, end);
}

/** An absolute path without `.`, `..` and doubled slashes. */
inline std::string withoutDots(const std::string& path) {
  std::string plain;
  for (size_t start = 0, end = 0; start < path.size(); start = end + 1) {
    end = std::min(path.find_first_of("/\\", start), path.size());
    const std::string part = path.substr(start, end - start);
    if (part == "..") {
      plain.resize(plain.empty() ? 0 : plain.rfind('/'));
    } else if (!part.empty() && part != ".") {
      plain += '/' + part;
    }
  }
  return plain;
}

template <typename Visit>
void forChildren(Cursor parent, Visit visit) {
  const auto each = [](Cursor child, Cursor, void* data) {
    (*static_cast<Visit*>(data))(child);
    return kContinue;
  };
  clang_visitChildren(parent, each, &visit);
}

struct File {
  Handle handle = nullptr;
  /** Its row, or -1 if it is outside the fixture. */
  int id = -1;
  std::string_view text;
};

struct Place {
  const File* file;
  unsigned offset;

  bool isOwn() const { return file->id >= 0; }

  bool holds(std::string_view word) const {
    return !word.empty() && offset < file->text.size() && firstWord(file->text.substr(offset)) == word;
  }

  /** The text after that many bytes and any white space. */
  std::string_view after(size_t length) const {
    const size_t start = file->text.find_first_not_of(" \t\r\n\\", offset + length);
    return start == std::string_view::npos ? "" : file->text.substr(start);
  }
};

enum class Spelling : char { Written, Pasted, Other };

class Unit {
 public:
  Unit(Handle parsed, Output& out) : handle(parsed), output(out) {}

  Handle handle;
  Output& output;

  const File* fileOf(Handle given) {
    if (last_ != nullptr && last_->handle == given) return last_;
    const auto [found, isNew] = files_.try_emplace(given);
    File& file = found->second;
    last_ = &file;
    if (!isNew || given == nullptr) return &file;
    file.handle = given;
    const std::string name = withoutDots(take(clang_getFileName(given)));
    if (name.compare(0, kRoot.size(), kRoot) == 0) file.id = output.add(row("file").word(name.substr(kRoot.size())));
    size_t size = 0;
    if (const char* text = clang_getFileContents(handle, given, &size)) file.text = {text, size};
    return &file;
  }

  /** A macro's argument is where it is written, and the rest of a macro is where it is used. */
  Place placeOf(Location location) { return find(clang_getFileLocation, location); }

  /** All of a macro is where it is used. */
  Place expansionOf(Location location) { return find(clang_getExpansionLocation, location); }

  /** Moves `place` to where the word is written, which may be in the body of a macro. */
  Spelling findWord(Location location, std::string_view word, Place& place) {
    place = placeOf(location);
    if (place.holds(word)) return Spelling::Written;
    // Before Clang 19, only a token tells where a location is spelled.
    Token* tokens = nullptr;
    unsigned count = 0;
    clang_tokenize(handle, clang_getRange(location, location), &tokens, &count);
    if (count > 0) place = placeOf(clang_getTokenLocation(handle, tokens[0]));
    clang_disposeTokens(handle, tokens, count);
    if (place.holds(word)) return Spelling::Written;
    return count > 0 && place.file->handle == nullptr ? Spelling::Pasted : Spelling::Other;
  }

 private:
  Place find(decltype(clang_getFileLocation) locate, Location location) {
    Handle file = nullptr;
    unsigned offset = 0;
    locate(location, &file, nullptr, nullptr, &offset);
    return {fileOf(file), offset};
  }

  std::unordered_map<Handle, File> files_;
  const File* last_ = nullptr;
};

inline Row rowAt(std::string_view tag, Place place) {
  Row made = row(tag);
  made.number(place.file->id).number(place.offset);
  return made;
}
