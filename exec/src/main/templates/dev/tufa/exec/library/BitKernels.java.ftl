<#-- a and b are the operands. "spare" counts the bits of a word that the type lacks. -->
<#assign operators = {
    "and": "a & b",
    "or": "a | b",
    "xor": "a ^ b",
    "not": "~a",
    "left": "a << (b & countMask) << spare >> spare",
    "right": "a >> (b & countMask)"}>
package dev.tufa.exec.library;

import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.function.Kernels;
import dev.tufa.exec.type.Type;

/** The bit operators. As in PostgreSQL, a shift never fails: it takes its count modulo 32, or 64 for a BIGINT. */
final class BitKernels {
    private BitKernels() {}
<#list operators as name, code>

    static Kernel ${name}(Type type<#if code?contains("countMask")>, int width</#if>) {
  <#if code?contains("countMask")>
        int countMask = Math.max(width, Integer.SIZE) - 1;
  </#if>
  <#if code?contains("spare")>
        int spare = Long.SIZE - width;
  </#if>
        return (in, count, out) -> {
            long[] results = out.resetWords(type, count);
            long[] lefts = in[0].words();
  <#if name != "not">
            long[] rights = in[1].words();
  </#if>
            for (int i = 0; i < count; i++) {
                long a = lefts[i];
  <#if name != "not">
                long b = rights[i];
  </#if>
                results[i] = ${code};
            }
            out.measureRange();
            Kernels.addNulls(in, out);
        };
    }
</#list>
}
