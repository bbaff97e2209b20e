// Demangled names and short labels.
#include "unit.h"

#include "binary/demangle.h"
#include "binary/short_name.h"

typedef struct {
    const char *from;
    const char *to;
} example;

TEST(names_are_spelled_as_simpleperf_spells_them)
{
    static const example examples[] = {
        {"_Z1fI1AIiEEvv", "void f<A<int>>()"},
        {"_Z3fooi.llvm.123", "foo(int) (.llvm.123)"},
        {"_ZZ4mainENKUlvE_clEv", "main::'lambda'()::operator()() const"},
        {"_Z1fB5cxx11v", "f[abi:cxx11]()"},
        {"_ZN12_GLOBAL__N_11fEv", "(anonymous namespace)::f()"},
        {"_ZZ1fvE1x_1", "f()::x"},
        {"_ZZ1fvE1x__12_", "f()::x"},
        {"_Z1fILf3fc00000EEvv", "void f<0x1.8p+0f>()"},
        {"_Z1fILdbfb999999999999aEEvv", "void f<-0x1.999999999999ap-4>()"},
        {"_Z1fILe3fff8000000000000000EEvv", "void f<0x8p-3L>()"},
        {"_Z3fooi [module]", "foo(int) [module]"},
        {"_Z3fooi@plt", "foo(int)@plt"},
        {"__dl_open", "[linker]open"},
        {"__dl__Z3fooi", "[linker]foo(int)"},
        {"_RNvCs1234_7mycrate3foo", "mycrate::foo"},
        {"_RNvCs1234_7mycrate3foo.llvm.9A3", "mycrate::foo"},
        {"_RNvCs1FG234_7mycrate8CFGraphs", "mycrate::CFGraphs"},
        {"_RINvC1a1bFG0_EuE", "a::b::<for<'a, 'b> fn()>"},
        {"_RNvCs1234_7mycrate3foo.cold", "mycrate::foo.cold"},
        {"_RNvCs1234_7mycrate3foo [module]", "mycrate::foo [module]"},
        {"_ZN4core3fmt5write17h0123456789abcdefE", "core::fmt::write"},
        {"_ZN4core3fmt5write17h0123456789abcdefE.llvm.12", "core::fmt::write"},
        {"_ZN4core3fmt5write17h0123456789abcdefE.cold.1", "core::fmt::write.cold.1"},
        {"_ZN29_$LT$a..B$u20$as$u20$c..D$GT$3fmt17h0123456789abcdefE@plt",
         "<a::B as c::D>::fmt@plt"},
        {"_ZN1a17h0123456789abcdefEv", "a::h0123456789abcdef()"},
    };
    for (size_t i = 0; i < SC_COUNT(examples); i++) {
        sc_buffer out = {0};
        assert_true(sc_demangle(sc_span_of(examples[i].from), &out));
        assert_span(sc_buffer_span(&out), examples[i].to);
        sc_buffer_deinit(&out);
    }
}

static void assert_stays_mangled(sc_span name)
{
    sc_buffer out = {0};
    sc_buffer_add_text(&out, "before");
    assert_false(sc_demangle(name, &out));
    assert_span(sc_buffer_span(&out), "before");
    sc_buffer_deinit(&out);
}

TEST(other_names_append_nothing)
{
    static const char *const names[] = {"", "main", "i", "_Z", "_Z9short", "_R", "_RNvC7mycrate9"};
    for (size_t i = 0; i < SC_COUNT(names); i++)
        assert_stays_mangled(sc_span_of(names[i]));
}

TEST(a_rust_name_with_endless_lifetimes_stays_mangled)
{
    assert_stays_mangled(sc_span_of("_RNvMINvC1a1bFGzzzzzzzzzz_EuEu1f"));
}

TEST(a_deeply_nested_name_stays_mangled)
{
    sc_buffer name = {0};
    sc_buffer_add_text(&name, "_Z1f");
    sc_buffer_repeat(&name, 'P', 200000);
    sc_buffer_add_char(&name, 'i');
    assert_stays_mangled(sc_buffer_span(&name));
    sc_buffer_deinit(&name);
}

// f(A, B<A, A>, B<B<A, A>, B<A, A>>, ...): each parameter is twice as long as the last.
static void add_doubling_name(sc_buffer *name, size_t doublings)
{
    static const char digits[] = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    sc_buffer_add_text(name, "_Z1f1A1BIS_S_E");
    for (size_t i = 0; i < doublings; i++)
        sc_buffer_printf(name, "S0_IS%c_S%c_E", digits[i], digits[i]);
}

TEST(an_exponentially_long_name_stays_mangled)
{
    sc_buffer name = {0};
    sc_buffer out = {0};
    add_doubling_name(&name, 1);
    assert_true(sc_demangle(sc_buffer_span(&name), &out));
    assert_span(sc_buffer_span(&out), "f(A, B<A, A>, B<B<A, A>, B<A, A>>)");
    name.count = 0;
    add_doubling_name(&name, 35);
    assert_stays_mangled(sc_buffer_span(&name));
    sc_buffer_deinit(&name);
    sc_buffer_deinit(&out);
}

static void assert_label(const char *name, const char *expected)
{
    sc_buffer out = {0};
    sc_buffer_add_text(&out, "a b");
    sc_short_name(sc_span_of(name), &out);
    assert_span(sc_span_skip(sc_buffer_span(&out), 3), expected);
    sc_buffer_deinit(&out);
}

TEST(labels_lose_types_and_arguments)
{
    static const example examples[] = {
        {"art::Heap::Count(std::vector<int> const&, bool) const", "art::Heap::Count"},
        {"unsigned long std::tree<A*, less<A*>>::erase<A*>(A* const&)", "std::tree::erase"},
        {"bool resolve<(Mode)0, (1 > 2)>(Thread*)", "resolve"},
        {"std::enable_if<N < 5, void>::type f<3>()", "f"},
        {"decltype(fp.size()) count<V>(V&)", "count"},
        {"void (*choose<int>(int))(char)", "choose"},
        {"std::vector<int, std::allocator<int> >::~vector()", "std::vector::~vector"},
        {"max<int>", "max"},
        {"py::cast<a::B>(a::B)", "py::cast"},
        {"A::operator()(int) const &", "A::operator()"},
        {"A::operator[](int)", "A::operator[]"},
        {"A::operator->() const", "A::operator->"},
        {"A::operator==(A const&)", "A::operator=="},
        {"bool operator<<int>(A<int>, A<int>)", "operator<"},
        {"ostream& operator<<<char>(ostream&, char)", "operator<<"},
        {"auto A::operator<=><B>(B)", "A::operator<=>"},
        {"operator new[](unsigned long)", "operator new[]"},
        {"A::operator unsigned long() const", "A::operator unsigned long"},
        {"void call<&A::operator>(A)>()", "call"},
        {"my_operator(int)", "my_operator"},
        {"main::'lambda'(int)::operator()(int) const", "main::'lambda'::operator()"},
        {"auto A::run(int) const::$_0::operator()<B>(B) const", "A::run::$_0::operator()"},
        {"f(int)::{lambda(int)#1}::operator()(int) const", "f::{lambda(int)#1}::operator()"},
        {"void art::(anonymous namespace)::walk<int>()", "art::walk"},
        {"name[abi:cxx11]()", "name"},
        {"foo(int) (.llvm.123)", "foo"},
        {"foo(int) [clone .cold]", "foo"},
        {"foo(int)@plt", "foo@plt"},
        {"foo(int) [module]", "foo [module]"},
        {"[linker]void f<int>(int)", "[linker]f"},
        {"non-virtual thunk to A::f(int)", "non-virtual thunk to A::f"},
        {"_ZN3art8VerifierILb0EE6VerifyEv$09bf97eb2c0d684a", "art::Verifier::Verify"},
        {"_ZZ1fvENK3$_1clEv$f08c06731c135ccb", "f::$_1::operator()"},
        {"java.lang.String[] a.B$C.split(java.lang.String, int)", "a.B$C.split"},
        {"void a.B.<init>(int)", "a.B.<init>"},
        {"<alloc::vec::Vec<T> as core::ops::Drop>::drop", "alloc::vec::Vec::drop"},
        {"core::ptr::drop_in_place::<(u8, fn() -> u8)>", "core::ptr::drop_in_place"},
        {"app::main::{closure#0}", "app::main::{closure#0}"},
        {"_$LT$a..B$LT$T$GT$$u20$as$u20$c..D$GT$::fmt::h0123456789abcdef", "a::B::fmt"},
        {"a::b::_$u7b$$u7b$closure$u7d$$u7d$::h0123456789abcdef (.llvm.1)", "a::b::{{closure}}"},
    };
    for (size_t i = 0; i < SC_COUNT(examples); i++)
        assert_label(examples[i].from, examples[i].to);
}

TEST(what_has_nothing_to_lose_is_its_own_label)
{
    static const char *const names[] = {
        "",
        "main",
        "lib.so[+1a]",
        "[kernel.kallsyms][+ffff]",
        "[JIT app cache]",
        "poll [module]",
        "a.B.<clinit>",
        "main.(*T).Run",
        "-[View draw:]",
        "py::<module>:/a/b.py",
        "JS:*run /a/b (1).js:3:9",
        "JS:*next /app/lib(old)/a.js:3:4",
        "LazyCompile:~f /app/<x>/b(2).js",
        "py::run:/a/b(old)/c.py",
        "py::<lambda>:<string>",
        "main /srv/lib(old)/a.lua:12",
        "cut(short",
        "a<b",
        "(x)",
        "vtable for A",
    };
    for (size_t i = 0; i < SC_COUNT(names); i++)
        assert_label(names[i], names[i]);
}

TEST(any_text_gets_a_label_that_is_no_longer)
{
    static const char *const pieces[] = {"a",  " ",    "<",      ">",        "(",  ")",
                                         "[",  "]",    "{",      "}",        "::", "operator",
                                         "(*", " as ", " const", "decltype", "->"};
    uint64_t seed = 1;
    sc_buffer name = {0};
    sc_buffer label = {0};
    for (int round = 0; round < 50000; round++) {
        name.count = label.count = 0;
        for (uint64_t count = 1 + next_random(&seed) % 10; count; count--)
            sc_buffer_add_text(&name, pieces[next_random(&seed) % SC_COUNT(pieces)]);
        sc_short_name(sc_buffer_span(&name), &label);
        assert_in_range(label.count, 1, name.count);
    }
    sc_buffer_deinit(&name);
    sc_buffer_deinit(&label);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_spelled_as_simpleperf_spells_them),
        cmocka_unit_test(other_names_append_nothing),
        cmocka_unit_test(a_rust_name_with_endless_lifetimes_stays_mangled),
        cmocka_unit_test(a_deeply_nested_name_stays_mangled),
        cmocka_unit_test(an_exponentially_long_name_stays_mangled),
        cmocka_unit_test(labels_lose_types_and_arguments),
        cmocka_unit_test(what_has_nothing_to_lose_is_its_own_label),
        cmocka_unit_test(any_text_gets_a_label_that_is_no_longer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
