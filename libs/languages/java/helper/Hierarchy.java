package helper;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/** What classes inherit, and whether all of that is in sight. */
final class Hierarchy {
  /** A class and all that it extends, the nearest first. */
  private static final class Line {
    final Set<TypeElement> classes = new LinkedHashSet<>();
    final Map<String, List<Element>> members = new HashMap<>();
    boolean isComplete = true;
  }

  private final Compilation compilation;
  private final Declarations declarations;
  private final Map<TypeElement, Line> lines = new IdentityHashMap<>();
  private final Map<TypeElement, Map<String, List<Element>>> declared = new IdentityHashMap<>();

  Hierarchy(Compilation compilation, Declarations declarations) {
    this.compilation = compilation;
    this.declarations = declarations;
  }

  /** The classes whose members a value of this type has. */
  static List<TypeElement> classesOf(TypeMirror type) {
    return switch (type == null ? TypeKind.NONE : type.getKind()) {
      case DECLARED -> List.of((TypeElement) ((DeclaredType) type).asElement());
      case TYPEVAR -> classesOf(((TypeVariable) type).getUpperBound());
      case INTERSECTION -> ((IntersectionType) type).getBounds().stream()
          .flatMap(bound -> classesOf(bound).stream()).toList();
      default -> List.of();
    };
  }

  /** Whether a class that is not found is part of the type. */
  static boolean hasError(TypeMirror type) {
    return switch (type == null ? TypeKind.ERROR : type.getKind()) {
      case ERROR, OTHER -> true;
      case ARRAY -> hasError(((ArrayType) type).getComponentType());
      case DECLARED -> ((DeclaredType) type).getTypeArguments().stream()
          .anyMatch(Hierarchy::hasError);
      case WILDCARD -> {
        WildcardType wildcard = (WildcardType) type;
        TypeMirror upper = wildcard.getExtendsBound();
        TypeMirror bound = upper == null ? wildcard.getSuperBound() : upper;
        yield bound != null && hasError(bound);
      }
      default -> false;
    };
  }

  boolean isComplete(TypeElement type) {
    return lineOf(type).isComplete;
  }

  boolean inherits(TypeElement type, Element base) {
    return lineOf(type).classes.contains(base);
  }

  /** What a class declares or inherits under a name, without the methods that it overrides. */
  List<Element> membersNamed(TypeElement type, String name) {
    return lineOf(type).members.computeIfAbsent(name, key -> findMembers(type, name));
  }

  private List<Element> findMembers(TypeElement type, String name) {
    List<Element> all = new ArrayList<>();
    for (TypeElement owner : lineOf(type).classes) {
      for (Element member : declaredIn(owner, name)) {
        if (owner == type || member.getKind() != ElementKind.CONSTRUCTOR
            && !member.getModifiers().contains(Modifier.PRIVATE)) {
          all.add(member);
        }
      }
    }
    return all.stream()
        .filter(base -> all.stream().noneMatch(other -> overrides(other, base, type))).toList();
  }

  List<Element> overriddenBy(Element method) {
    if (method.getKind() != ElementKind.METHOD) {
      return List.of();
    }
    TypeElement type = (TypeElement) method.getEnclosingElement();
    return lineOf(type).classes.stream().skip(1)
        .flatMap(base -> declaredIn(base, method.getSimpleName().toString()).stream())
        .filter(base -> overrides(method, base, type)).toList();
  }

  private boolean overrides(Element one, Element base, TypeElement type) {
    return one != base && one instanceof ExecutableElement method
        && base instanceof ExecutableElement other
        && compilation.elements.overrides(method, other, type) && agreeOnErrors(method, other);
  }

  /** To javac a class that is not found is the same as any other. */
  private static boolean agreeOnErrors(ExecutableElement method, ExecutableElement base) {
    for (int at = 0; at < method.getParameters().size(); at++) {
      TypeMirror own = method.getParameters().get(at).asType();
      TypeMirror other = base.getParameters().get(at).asType();
      if ((own.getKind() == TypeKind.ERROR || other.getKind() == TypeKind.ERROR)
          && other.getKind() != TypeKind.TYPEVAR && !own.toString().equals(other.toString())) {
        return false;
      }
    }
    return true;
  }

  private List<Element> declaredIn(TypeElement type, String name) {
    return declared.computeIfAbsent(type, key -> Stream
        .concat(key.getEnclosedElements().stream(), declarations.methodsIn(key).stream()).distinct()
        .collect(Collectors.<Element, String>groupingBy(one -> one.getSimpleName().toString())))
        .getOrDefault(name, List.of());
  }

  private Line lineOf(TypeElement type) {
    return lines.computeIfAbsent(type, key -> {
      Line line = new Line();
      climb(key, line);
      return line;
    });
  }

  private static void climb(TypeElement type, Line line) {
    if (!line.classes.add(type)) {
      return;
    }
    List<TypeMirror> bases = new ArrayList<>(type.getInterfaces());
    bases.add(0, type.getSuperclass());
    for (TypeMirror base : bases) {
      line.isComplete &= base.getKind() != TypeKind.ERROR;
      classesOf(base).forEach(one -> climb(one, line));
    }
  }
}
