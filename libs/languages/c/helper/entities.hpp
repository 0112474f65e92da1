// What a unit declares. An entity is one thing with all of its declarations.
#pragma once

#include <deque>
#include <unordered_set>

#include "unit.hpp"

inline bool isFunction(Kind kind) {
  return kind == Kind::Function || kind == Kind::Method || kind == Kind::Constructor || kind == Kind::Destructor ||
         kind == Kind::Conversion || kind == Kind::FunctionTemplate;
}

inline bool isClass(Kind kind) {
  return kind == Kind::Struct || kind == Kind::Union || kind == Kind::Class || kind == Kind::Enum ||
         kind == Kind::ClassTemplate || kind == Kind::PartialSpecialization;
}

inline bool isParameter(Kind kind) {
  return kind == Kind::Parameter || kind == Kind::TypeParameter || kind == Kind::ValueParameter ||
         kind == Kind::TemplateParameter;
}

/** The oracle's word for what a cursor declares, or none. */
inline std::string_view kindOf(Cursor cursor) {
  const Kind kind = cursor.kind;
  if (isClass(kind)) return "class";
  if (isFunction(kind)) return isClass(clang_getCursorSemanticParent(cursor).kind) ? "method" : "function";
  switch (kind) {
    case Kind::Field:
    case Kind::EnumConstant:
      return "field";
    case Kind::Variable:
    case Kind::UnexposedDecl:
      return isClass(clang_getCursorSemanticParent(cursor).kind) ? "field" : "variable";
    case Kind::Label:
      return "variable";
    case Kind::Parameter:
    case Kind::ValueParameter:
      return "parameter";
    case Kind::Typedef:
    case Kind::TypeAlias:
    case Kind::AliasTemplate:
    case Kind::TypeParameter:
    case Kind::TemplateParameter:
    case Kind::Concept:
      return "type";
    case Kind::Namespace:
    case Kind::NamespaceAlias:
      return "module";
    case Kind::MacroDefinition:
      return clang_Cursor_isMacroFunctionLike(cursor) != 0 ? "function" : "variable";
    default:
      return "";
  }
}

inline std::string dotted(const std::string& owner, std::string_view name) {
  return owner.empty() || name.empty() ? owner + std::string(name) : owner + '.' + std::string(name);
}

/** Where in the code a cursor is. */
struct Scope {
  std::string owner;
  bool isLocal = false;
};

class Entities {
 public:
  /** In place of an entity's row. */
  static constexpr int kExternal = -1;
  static constexpr int kUnknown = -2;

  Entities(Unit& unit, bool isC) : unit_(unit), isC_(isC) {}

  /** Records a declaration, and gives the scope inside it. */
  Scope declare(Cursor cursor, const Scope& around) {
    const std::string_view kind = kindOf(cursor);
    if (kind.empty()) return around;
    const Location location = clang_getCursorLocation(cursor);
    const std::string spelled = take(clang_getCursorSpelling(cursor));
    const bool isLinked = clang_getCursorLinkage(cursor) == kExternalLinkage && !isParameter(cursor.kind);
    const bool isLocal = around.isLocal || isParameter(cursor.kind);
    const std::string_view word = firstWord(spelled);
    const std::string own = word == "operator" ? spelled : std::string(word);
    Scope inside{isLocal ? dotted(around.owner, own) : nameOf(cursor), isLocal || isFunction(cursor.kind)};
    if (isLocal && !isFunction(cursor.kind) && !isClass(cursor.kind)) inside.owner = around.owner;

    Place place{};
    const Spelling spelling = unit_.findWord(location, word, place);
    if (word.empty() || spelling == Spelling::Other || at_.count(location.number) > 0) return inside;
    const Place expansion = unit_.expansionOf(location);
    const bool isWritten = spelling == Spelling::Written && place.isOwn();
    // A local in the body of a macro is one definition, in whichever function it is expanded.
    const bool isInMacro = isWritten && place.offset != unit_.placeOf(location).offset;
    const std::string name = isLocal ? dotted(isInMacro ? "" : around.owner, own) : inside.owner;
    Row made = rowAt("definition", isWritten ? place : expansion);
    made.word(isWritten ? word : "").word(name).word(kind).number(isLocal ? 1 : 0);
    const int id = unit_.output.add(made);

    Entity& entity = entityFor(cursor, isLinked);
    at_[location.number] = &entity;
    entity.definitions.number(id);
    if (isBody(cursor)) entity.body.text = Row().number(id).number(expansion.file->id).text;
    if (!isLocal || isFunction(cursor.kind) || isClass(cursor.kind)) addExtent(cursor, id);
    if (cursor.kind == Kind::Method || cursor.kind == Kind::Destructor) methods_.emplace_back(cursor, id);
    if (!isC_ && isFunction(cursor.kind) && clang_isInvalidDeclaration(cursor) != 0) broken_.insert(spelled);
    return inside;
  }

  /** The row of what a cursor declares. Ask only when the whole unit has been walked. */
  int idOf(Cursor target) {
    if (clang_isInvalid(target.kind) != 0) return kUnknown;
    // The compiler has passed over a broken overload, which may be the right one.
    if (!broken_.empty() && isFunction(target.kind) && broken_.count(take(clang_getCursorSpelling(target))) > 0)
      return kUnknown;
    // An instance of a template has the location of what it was made from.
    const Location location = clang_getCursorLocation(target);
    auto found = at_.find(location.number);
    if (found == at_.end() || location.number == 0) return undeclared(target, location);
    return rowOf(*found->second);
  }

  /** Sends the entities that another unit may mean too, and what overrides what. */
  void finish() {
    for (Entity& entity : all_) {
      if (!entity.symbol.empty()) rowOf(entity);
    }
    for (const auto& [method, id] : methods_) {
      Cursor* bases = nullptr;
      unsigned count = 0;
      clang_getOverriddenCursors(method, &bases, &count);
      for (unsigned at = 0; at < count; at++) unit_.output.add(row("overrides").number(id).number(idOf(bases[at])));
      if (count > 0) clang_disposeOverriddenCursors(bases);
    }
  }

 private:
  struct Entity {
    std::string symbol;
    Row definitions;
    Row body;
    bool isShared = false;
    int id = -1;
  };

  int rowOf(Entity& entity) {
    if (entity.id >= 0) return entity.id;
    Row made = row("entity");
    made.word(entity.symbol).list(entity.definitions).list(entity.body).number(entity.isShared ? 1 : 0);
    return entity.id = unit_.output.add(made);
  }

  Entity& entityFor(Cursor cursor, bool isLinked) {
    const Location first = clang_getCursorLocation(clang_getCanonicalCursor(cursor));
    Entity*& entity = byFirst_[first.number];
    if (entity != nullptr) return *entity;
    entity = &all_.emplace_back();
    const Kind kind = cursor.kind;
    // Broken types all look alike in the symbol of a function.
    const bool isSound = isC_ || clang_isInvalidDeclaration(cursor) == 0;
    if (isLinked && isSound && (isFunction(kind) || isClass(kind) || kind == Kind::Variable || kind == Kind::Namespace))
      entity->symbol = take(clang_getCursorUSR(cursor));
    entity->isShared = !unit_.expansionOf(first).isOwn();
    return *entity;
  }

  bool isBody(Cursor cursor) const {
    // C gives room to `int count;` unless the unit has another definition.
    if (isC_ && cursor.kind == Kind::Variable && clang_Cursor_hasVarDeclExternalStorage(cursor) == 0) return true;
    return cursor.kind != Kind::Namespace && clang_isCursorDefinition(cursor) != 0;
  }

  void addExtent(Cursor cursor, int id) {
    const Range extent = clang_getCursorExtent(cursor);
    const Place start = unit_.expansionOf(clang_getRangeStart(extent));
    const Place end = unit_.placeOf(clang_getRangeEnd(extent));
    if (start.isOwn() && start.file == end.file && cursor.kind != Kind::Namespace)
      unit_.output.add(rowAt("extent", start).number(end.offset).number(id));
  }

  /** It is outside the fixture, or the compiler has declared it by itself, as for a call in old C. */
  int undeclared(Cursor target, Location location) {
    const bool isOwn = unit_.expansionOf(location).isOwn();
    if (isOwn && isParameter(target.kind)) {
      // libclang does not walk the parameters of a class's template before a member's own.
      declare(target, {});
      if (at_.count(location.number) > 0) return idOf(target);
    } else if (isOwn) {
      // The template of an alias is placed at its keyword, and the alias inside it at the name.
      Cursor inner = clang_getSpecializedCursorTemplate(target);
      if (target.kind == Kind::AliasTemplate) {
        forChildren(target, [&](Cursor child) { inner = child.kind == Kind::TypeAlias ? child : inner; });
      }
      for (const Cursor other : {inner, clang_getCursorDefinition(target)}) {
        const unsigned number = clang_getCursorLocation(other).number;
        if (number != 0 && number != location.number) return idOf(other);
      }
    }
    const bool isPlain = target.kind == Kind::Function || (target.kind == Kind::Variable && !isOwn);
    if (!isPlain || location.number == 0) return isOwn ? kUnknown : kExternal;
    Entity& entity = all_.emplace_back();
    entity.symbol = take(clang_getCursorUSR(target));
    entity.isShared = !isOwn;
    at_[location.number] = &entity;
    return rowOf(entity);
  }

  /** With the namespaces and classes around it. A type with no name takes that of its typedef. */
  std::string nameOf(Cursor cursor) {
    if (clang_isDeclaration(cursor.kind) == 0 && cursor.kind != Kind::MacroDefinition) return "";
    const Cursor parent = clang_getCursorSemanticParent(cursor);
    auto found = names_.find(parent.data[0]);
    if (found == names_.end()) found = names_.emplace(parent.data[0], nameOf(parent)).first;
    std::string name = take(clang_getCursorSpelling(cursor));
    if (name.empty() && isClass(cursor.kind)) {
      name = take(clang_getTypeSpelling(clang_getCursorType(cursor)));
      name.erase(0, name.find_last_of(':') + 1);
    }
    const std::string_view word = firstWord(name);
    if (word == "operator") return dotted(found->second, name);
    return dotted(found->second, isClass(cursor.kind) && word != name ? "" : word);
  }

  Unit& unit_;
  bool isC_;
  std::deque<Entity> all_;
  std::unordered_map<unsigned, Entity*> at_;
  std::unordered_map<unsigned, Entity*> byFirst_;
  std::unordered_map<const void*, std::string> names_;
  std::unordered_set<std::string> broken_;
  std::vector<std::pair<Cursor, int>> methods_;
};
