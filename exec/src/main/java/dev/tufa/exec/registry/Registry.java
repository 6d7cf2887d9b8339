package dev.tufa.exec.registry;

import static com.google.common.base.Preconditions.checkState;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;

/** All declared overloads. They are loaded on first use, so a query that calls none of them pays nothing. */
public final class Registry {
    private static final Map<String, List<Overload>> BY_NAME = new HashMap<>();
    private static final Map<String, Overload> BY_KEY = new HashMap<>();

    static {
        Declarations declarations = new Declarations();
        for (FunctionSet set : ServiceLoader.load(FunctionSet.class, Registry.class.getClassLoader())) {
            set.declare(declarations);
        }
        for (Overload overload : declarations.overloads()) {
            checkState(BY_KEY.put(overload.key(), overload) == null, "%s is declared twice", overload.key());
            for (String name : overload.names()) {
                BY_NAME.computeIfAbsent(name, unused -> new ArrayList<>()).add(overload);
            }
        }
    }

    private Registry() {}

    public static Set<String> names() {
        return Collections.unmodifiableSet(BY_NAME.keySet());
    }

    /** Returns the overloads of a lower-case name, in the order of their declaration. */
    public static List<Overload> named(String name) {
        return Collections.unmodifiableList(BY_NAME.getOrDefault(name, List.of()));
    }

    /** Returns the overload that a call of {@link Function#NAMED} refers to. */
    public static Overload of(Expr.Call call) {
        String key = keyOf(call);
        Overload overload = BY_KEY.containsKey(key) ? BY_KEY.get(key) : UserFunction.Scalar.overloadOf(key);
        if (overload == null) {
            throw missing(key);
        }
        return overload;
    }

    /** Whether a call of {@link Function#NAMED} refers to one of Tufa's own functions. */
    public static boolean isBuiltIn(Expr.Call call) {
        return BY_KEY.containsKey(keyOf(call));
    }

    private static String keyOf(Expr.Call call) {
        return String.valueOf(((Expr.Literal) call.operands().get(0)).value());
    }

    static TufaException missing(String function) {
        return new TufaException(SqlState.UNDEFINED_FUNCTION, "the plan calls " + function + ", which does not exist");
    }

    /** Returns the arguments of a call of {@link Function#NAMED}. */
    public static List<Expr> arguments(Expr.Call call) {
        return call.operands().subList(1, call.operands().size());
    }

    /** Returns a new kernel for a call of {@link Function#NAMED}, which takes its {@link #arguments}. */
    public static Kernel kernel(Expr.Call call, StatementContext statement) {
        Overload overload = of(call);
        Type type = call.type().withNullable(true);
        return overload.kernels().apply(new Invocation(overload.name(), arguments(call), type, statement));
    }
}
