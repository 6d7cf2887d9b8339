<#include "../widths.ftli">
package dev.tufa.exec.frame;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Moves words to and from little-endian elements of 0, 1, 2, 4 or 8 bytes. Generated from WordPacking.java.ftl. */
final class WordPacking {
<#list widths[1..] as w>
    static final VarHandle ${w.type?upper_case}S = MethodHandles.byteArrayViewVarHandle(${w.type}[].class, ByteOrder.LITTLE_ENDIAN);
</#list>

    private WordPacking() {}

    static void pack(int width, long base, long[] words, int count, byte[] out, int at) {
        switch (width) {
<#list widths as w>
            case ${w.bytes} -> pack${w.Name}s(base, words, count, out, at);
</#list>
            default -> {}
        }
    }

    static void unpack(int width, long base, byte[] in, int at, int count, long[] words) {
        switch (width) {
<#list widths as w>
            case ${w.bytes} -> unpack${w.Name}s(base, in, at, count, words);
</#list>
            default -> Arrays.fill(words, 0, count, base);
        }
    }
<#list widths as w>
    <#assign element = (w.bytes == 8)?then("words[i] - base", "(${w.type}) (words[i] - base)")>

    private static void pack${w.Name}s(long base, long[] words, int count, byte[] out, int at) {
        for (int i = 0; i < count; i++) {
    <#if w.bytes == 1>
            out[at + i] = ${element};
    <#else>
            ${w.type?upper_case}S.set(out, at + ${w.bytes} * i, ${element});
    </#if>
        }
    }

    private static void unpack${w.Name}s(long base, byte[] in, int at, int count, long[] words) {
        for (int i = 0; i < count; i++) {
    <#if w.bytes == 1>
            words[i] = base + in[at + i];
    <#else>
            words[i] = base + (${w.type}) ${w.type?upper_case}S.get(in, at + ${w.bytes} * i);
    </#if>
        }
    }
</#list>
}
