"""Short lists of words, in the web's main languages. All are in lower case."""


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


TOTALS = _words(
    """total totals subtotal sum overall totale totales totaal totalt totaux gesamt insgesamt summe
    zusammen ensemble suma razem ogółem celkem összesen yhteensä toplam jumlah итого всего разом
    σύνολο المجموع 合计 合計 小计 小計 总计 總計 総計 計 합계 계"""
)

# What columns and attributes are commonly called.
LABELS = _words(
    """name names title type date time year month day no number id code item items description
    details price prices cost amount value quantity qty rate rank ranking position pos place status
    category class group size weight length width height age country city state region location
    address phone email company team player score points pts result results notes note comments
    remarks feature features model product products plan version author source unit units level
    change percent percentage ratio proportion share balance period duration role language method
    parameter example purpose function definition meaning property attribute option event subject
    topic views replies posts rating use best pros cons benefits range average count area project
    content nature reason format field term factor aspect criteria metric brand colour color
    datum zeit jahr preis art typ anzahl menge größe bezeichnung beschreibung ort land platz wert
    nom titre année prix lieu pays taille quantité nombre fecha año precio tipo descripción país
    cantidad valor nome data anno prezzo preço descrição descrizione naam prijs nazwa cena ilość
    название наименование имя дата время год цена тип описание количество значение страна номер"""
)
LABEL_ENDINGS = _words(
    """名称 名稱 项目 項目 事项 类别 类型 種類 区分 金额 余额 金額 残高 价值 価額 比例 割合 率
        数量 日期 时间 時間 年月日 期間 期限 内容 原因 性质 序号 编号 番号 备注 備考 摘要 说明 单位
        单价 价格 価格 方法 方式 情况 关系 额 額 数 名 号 住所 地址 所在地 来源 依据 用途 指标 参数
        规格 状态 标准 范围 年度 구분 항목 번호 제목 내용 이름 날짜 가격 비고"""
)

# How a column of attributes is headed, and in an entity the column of values beside it.
FEATURES = _words(
    """attribute attributes property properties feature features specification specifications spec
    specs characteristic characteristics criteria aspect merkmal eigenschaft eigenschaften
    caractéristique caractéristiques característica características atributo caratteristica
    характеристика характеристики 属性"""
)
ATTRIBUTES = FEATURES | _words(
    """parameter parameters field key metric value values detail details information info wert
    valeur valor valore параметр параметры значение 参数 项目 項目 内容 值 항목 내용"""
)

NOTES = _words(
    """note notes nb n.b source sources footnote footnotes quelle quellen anmerkung anmerkungen
    hinweis fuente fuentes nota notas fonte fonti remarque bron źródło uwaga zdroj källa kilde lähde
    kaynak sumber источник примечание примечания джерело 注 注釈 备注 说明 来源 资料来源 数据来源
    出典 出所 資料 자료 출처 주"""
)

TRUE = _words("yes true ja oui sí si sim tak ano да так evet 是 はい 예 ✓ ✔ ✅ ☑ √")
FALSE = _words("no false nein nee nej non não nie ne нет ні hayır 否 いいえ 아니오 ✗ ✘ ❌ ✕ ✖ ×")

# What stands where there is no value.
MISSING = _words("n/a n.a. n.a na n/d n.d. nan null k.a. k._a. н/д #n/a n.v.")

_MONTH_NAMES = (
    "january januar jänner janvier enero gennaio janeiro januari stycznia январь января",
    "february februar février febrero febbraio fevereiro februari lutego февраль февраля",
    "march märz mars marzo março maart marca март марта mrz",
    "april avril abril aprile kwietnia апрель апреля",
    "may mai mayo maggio maio mei maj maja май мая",
    "june juni juin junio giugno junho czerwca июнь июня",
    "july juli juillet julio luglio julho lipca июль июля",
    "august août agosto augustus augusti sierpnia август августа",
    "september septembre septiembre settembre setembro września сентябрь сентября",
    "october oktober octobre octubre ottobre outubro października октябрь октября",
    "november novembre noviembre novembro listopada ноябрь ноября",
    "december dezember décembre diciembre dicembre dezembro grudnia декабрь декабря",
)
MONTHS = {
    name[:letters]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for letters in (3, 4, None)
    if name[:letters] != "jui"  # juin or juillet
}
WEEKDAYS = _words(
    """monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri
    sat sun montag dienstag mittwoch donnerstag freitag samstag sonntag mo di mi do fr sa so lundi
    mardi mercredi jeudi vendredi samedi dimanche lunes martes miércoles jueves viernes sábado
    domingo"""
)

CURRENCIES = _words("""usd eur gbp chf euro euros kr zł kč lei руб грн лв rs rp 円 元 원""")
# These are words too, unless they are in capitals.
CURRENCY_CODES = _words(
    """jpy cny rmb cad aud nzd sek nok dkk pln czk huf ron bgn rub uah try inr brl mxn ars clp zar
    krw hkd sgd twd thb idr myr php vnd aed sar ils"""
)
CURRENCIES_GROUPED_BY_COMMAS = _words(
    "$ £ ¥ ￥ ₹ ₩ ฿ ₪ us$ a$ au$ nz$ hk$ nt$ s$ usd gbp jpy inr rs 円 元 원"
)
CURRENCIES_GROUPED_BY_POINTS = _words("r$ ₫ ₺ kr rp zł kč lei brl idr vnd dkk clp")

UNITS = _words(
    """mm cm dm m km µm μm nm in ft yd mi inch inches feet mile miles ″ ′ " mm2 cm2 m2 km2 mm²
    cm² m² km² ft² sq_ft sq_mi ha acre acres cm3 m3 cm³ m³ cc ml cl dl l gal fl_oz tsp tbsp cup
    cups µg μg mcg mg g kg t oz lb lbs ms µs ns s sec secs second seconds min mins minute minutes
    h hr hrs hour hours day days week weeks month months year years yrs hz khz mhz ghz rpm mph
    kph kn fps w kw mw gw wh kwh mwh gwh hp ps v mv kv ma mah ah j kj cal kcal nm n pa hpa kpa
    mpa bar psi db kb mb gb tb kib mib gib bit bits bytes kbps mbps gbps px mp dpi ° °c °f ℃ ℉ ‰
    ppm mol mmol pcs million billion bn мм см м км г кг т л мл шт мин ч вт квт ㎡ ㎏ ㎞ ㎝ 千円
    万円 百万円 億円 万元 亿元"""
)
# What follows a number without being its unit.
NO_UNITS = _words("st nd rd th am pm a.m p.m 年 月 日 時 号 位 년 월 일")

# A column of this name has labels, however much they look like numbers.
IDENTIFIERS = _words(
    """version versions ver release firmware versión versione versão версия phone telephone tel fax
    telefon téléphone teléfono telefono телефон isbn"""
)

# Languages that write one and a half as 1,5.
DECIMAL_COMMA_LANGUAGES = _words(
    """af az be bg bs ca cs da de el et eu fi fr gl hr hu hy id is it ka kk lt lv mk nb nl nn no pl
    pt ro ru sk sl sq sr sv tr uk uz vi"""
)
