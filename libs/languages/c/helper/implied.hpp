// Calls that libclang has no cursor for: a destructor's, and those that start and end a loop over a range.
#pragma once

#include "entities.hpp"

class ImpliedCalls {
 public:
  void note(Cursor cursor, const Scope& scope) {
    const Kind kind = cursor.kind;
    if (kind == Kind::Destructor) {
      destructors_.emplace(keyOf(clang_getCursorSemanticParent(cursor)), cursor);
    } else if (kind == Kind::Method) {
      const std::string name = take(clang_getCursorSpelling(cursor));
      if (name == "begin" || name == "end") bounds_.emplace(keyOf(clang_getCursorSemanticParent(cursor)), cursor);
    } else if (kind == Kind::Variable && (scope.isLocal || clang_isCursorDefinition(cursor) != 0)) {
      add(cursor, clang_getCursorType(cursor));
    } else if (kind == Kind::Delete) {
      forChildren(cursor, [&](Cursor pointer) { add(cursor, clang_getPointeeType(typeOf(pointer))); });
    } else if (kind == Kind::RangeLoop) {
      // Its children are the variable, the range and the body.
      int count = 0;
      forChildren(cursor, [&](Cursor child) {
        if (++count == 2) add(cursor, clang_getCursorType(child));
      });
    }
  }

  /** Gives each site with a method that it calls. */
  template <typename Visit>
  void forEach(Visit visit) const {
    for (const auto& [site, type] : sites_) {
      const auto [first, last] = (site.kind == Kind::RangeLoop ? bounds_ : destructors_).equal_range(type);
      for (auto one = first; one != last; ++one) visit(site, one->second);
    }
  }

 private:
  static Type typeOf(Cursor cursor) { return clang_getCanonicalType(clang_getCursorType(cursor)); }

  /** An instance of a template has the location of what it was made from. */
  static unsigned keyOf(Cursor type) { return clang_getCursorLocation(type).number; }

  void add(Cursor site, Type type) {
    const Cursor declaration = clang_getTypeDeclaration(clang_getCanonicalType(type));
    if (isClass(declaration.kind)) sites_.emplace_back(site, keyOf(declaration));
  }

  std::unordered_multimap<unsigned, Cursor> destructors_;
  std::unordered_multimap<unsigned, Cursor> bounds_;
  std::vector<std::pair<Cursor, unsigned>> sites_;
};
