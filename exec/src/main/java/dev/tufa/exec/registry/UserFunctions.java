package dev.tufa.exec.registry;

import com.google.common.collect.Lists;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The functions that one connection has defined. Immutable, so a statement sees the same ones from start to end. */
public final class UserFunctions {
    public static final UserFunctions NONE = new UserFunctions(List.of(), 0);

    private static final AtomicLong VERSIONS = new AtomicLong();

    private final List<UserFunction> all;
    private final long version;

    private UserFunctions(List<UserFunction> all, long version) {
        this.all = all;
        this.version = version;
    }

    private static UserFunctions of(List<UserFunction> all) {
        return all.isEmpty() ? NONE : new UserFunctions(all, VERSIONS.incrementAndGet());
    }

    /** Returns a number that no other set of functions has, by which a plan is cached without keeping their code. */
    public long version() {
        return version;
    }

    public List<UserFunction> all() {
        return all;
    }

    /** Returns the overloads of a scalar function, the one function of another kind, or nothing. */
    public List<UserFunction> named(String name) {
        return all.isEmpty()
                ? all
                : all.stream()
                        .filter(function -> function.name().equalsIgnoreCase(name))
                        .toList();
    }

    /** Adds a function. It replaces all of its name, but for scalar overloads with other parameters. */
    public UserFunctions with(UserFunction added) {
        return of(Stream.concat(all.stream().filter(old -> !replaces(added, old)), Stream.of(added))
                .toList());
    }

    private static boolean replaces(UserFunction added, UserFunction old) {
        boolean overloads = added instanceof UserFunction.Scalar
                && old instanceof UserFunction.Scalar
                && !kinds(added).equals(kinds(old));
        return added.name().equals(old.name()) && !overloads;
    }

    /** Overloads are chosen by kind, so two that differ only in a precision could not be told apart. */
    private static List<Kind> kinds(UserFunction function) {
        return Lists.transform(function.parameters().types(), Type::kind);
    }

    public UserFunctions without(String name) {
        return of(all.stream()
                .filter(function -> !function.name().equalsIgnoreCase(name))
                .toList());
    }

    UserFunction.Scalar scalar(String key) {
        return find(UserFunction.Scalar.class, key, scalar -> scalar.key().equals(key));
    }

    /** Returns the aggregate or table function that a plan names. */
    public <T extends UserFunction> T get(Class<T> kind, String name) {
        return find(kind, name, function -> function.name().equals(name));
    }

    private <T> T find(Class<T> kind, String name, Predicate<T> isSought) {
        return all.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .filter(isSought)
                .findFirst()
                .orElseThrow(() -> Registry.missing(name));
    }
}
