# ruff: noqa: E501
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venuecrawler.names.acronyms import has_acronym_shape, is_acronym, same_acronym
from venuecrawler.names.titles import Likeness, compare_titles

PAIRS = """
SAME | 12th ACM SIGPLAN Int'l Workshop on Type Systems | Workshop on Type System
SAME | Conference on Multi-Agent Modelling & Optimisation | Conference on Multiagent Modeling and Optimization
SAME | Neural Information Processing Systems | Annual Conference on Neural Information Processing Systems
SAME | 第十二届全国信息检索学术会议 | 全国信息检索会议
REWORDED | Int. Conf. on Softw. Eng. | International Conference on Software Engineering
REWORDED | Conf. Knowl. Mgmt. | Conference on Knowledge Management
REWORDED | Simpósio Brasileiro de Engenharia de Software | Brazilian Symposium on Software Engineering
REWORDED | Congreso de Computación Paralela | Conference on Parallel Computing
OTHER_KIND | Workshop on Program Comprehension | Conference on Program Comprehension
OTHER_KIND | Journal of Machine Learning | Conference on Machine Learning
EXTENDED | European Conference on Computer Vision | International Conference on Computer Vision
EXTENDED | Conference on Human-Robot Interaction | AI for Human-Robot Interaction
OVERLAPPING | European Conference on Computer Vision | Asian Conference on Computer Vision
DIFFERENT | Conference on Internet Design | Conference on Interaction Design
DIFFERENT | Conference on Graphs | Conference on Graphics
DIFFERENT | Workshop on Art | Workshop on Artificial Life
DIFFERENT | International Semantic Web Conference | International Symposium on Wearable Computers
DIFFERENT | International Conference | International Workshop
"""


@pytest.mark.parametrize("row", PAIRS.strip().splitlines())
def test_levels(row):
    level, one, other = row.split(" | ")
    assert compare_titles(one, other).likeness == Likeness[level]


WORDS = "Conf. Workshop on Data Dados Comput. Computing multi agent multiagent ACM 3rd European"
TITLES = st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(TITLES, TITLES)
def test_order_does_not_matter_and_a_title_is_itself(one, other):
    assert compare_titles(one, one.upper()).likeness == Likeness.SAME
    if "Comput." not in one + other:
        assert compare_titles(one, other).likeness == compare_titles(other, one).likeness


def test_acronyms():
    assert all(map(is_acronym, ["ICFP", "Euro-Par", "Interspeech", "ECML PKDD"]))
    assert not any(map(is_acronym, ["Machine Learning", "Data Mining", ""]))
    assert all(map(has_acronym_shape, ["ICFP", "CoNLL", "Agil-ISE", "iPRES"]))
    assert not any(map(has_acronym_shape, ["Real-Time", "Paris", "A"]))
    assert same_acronym("IEEE VR", "IEEEVR") and same_acronym("ACM SIGIR", "sigir")
    assert not same_acronym("AI-HRI", "HRI") and not same_acronym("SIGIR", "SIGMOD")
